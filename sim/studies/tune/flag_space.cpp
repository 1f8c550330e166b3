#include "sim/studies/tune/flag_space.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include <fmt/format.h>

#include "model/base/java_size.h"
#include "model/base/nearest_name.h"
#include "model/config/flag_readers.h"
#include "model/config/heap_limits.h"
#include "model/config/other_flags.h"
#include "sim/scenario/axis_names.h"

namespace gcsim {
namespace {

constexpr std::string_view kHeapName = "heap";
constexpr std::string_view kCollectorName = "collector";

bool is_current(std::string_view flag, const Jdk& jdk) {
  return is_real_flag(flag) && life_of(flag, jdk.version).state_in(jdk.version) == FlagState::current;
}

double number_in(const Flags& flags, const FlagSpec& flag) {
  return std::visit(
      [](auto value) {
        if constexpr (std::is_arithmetic_v<decltype(value)>) return static_cast<double>(value);
        return 0.0;
      },
      flag.value_in(flags));
}

// For a flag that the descriptor gives no values for.
std::vector<std::uint64_t> values_around(const FlagSpec& flag, const Flags& flags) {
  if (flag.type() == FlagType::boolean) return {0, 1};
  const double now = number_in(flags, flag);
  const double unit = flag.type() == FlagType::bytes && now == 0 ? as_number(256 * kKiB) : std::max(now, 1.0);
  const auto most = static_cast<double>(std::min<std::uint64_t>(flag.range.max, std::uint64_t{1} << 60));
  std::set<std::uint64_t> values;
  const auto add = [&](double value) {
    values.insert(
        static_cast<std::uint64_t>(std::clamp(value, std::max(static_cast<double>(flag.range.min), 0.0), most)));
  };
  for (const double factor : {1 / 16.0, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 4.0, 16.0}) add(factor * unit);
  for (int tenths = 0; most <= 100 && tenths <= 10; ++tenths) add(most * tenths / 10);
  return {values.begin(), values.end()};
}

// Round sizes, sixteen to each doubling.
std::vector<std::uint64_t> heap_sizes(const JvmSetup& jvm, const TuningGoal& goal) {
  const Bytes given = jvm.geometry.max_heap();
  Bytes most = std::max(given, std::min({given * 8, jvm.machine.memory, largest_compressed_heap(jvm.jdk)}));
  for (const Requirement& each : goal.requirements) {
    if (!each.column.is_heap() || each.is_floor) continue;
    most = Bytes{static_cast<std::uint64_t>(std::min(each.limit, as_number(std::max(most, jvm.machine.memory))))};
  }
  most = std::max(align_down(most, kHeapAlignment), 2 * kHeapAlignment);
  std::vector<std::uint64_t> sizes;
  for (std::uint64_t size = std::max(2 * kHeapAlignment.count, std::bit_floor(given.count) / 256); size < most.count;
       size += std::max(kHeapAlignment.count, std::bit_floor(size) / 16)) {
    sizes.push_back(size);
  }
  sizes.push_back(most.count);
  return sizes;
}

std::string option_for(const TunedFlag& flag, std::uint64_t value, Bytes heap) {
  if (flag.in_percent_of_heap) {
    const Bytes round{std::max(std::bit_floor(std::min(heap / 20, heap * value / 400).count), (64 * kKiB).count)};
    const Bytes size = value == 100 ? heap : std::max(align_down(heap * value / 100 + round / 2, round), round);
    return fmt::format("-{}{}", flag.name, java_size(size));
  }
  const FlagSpec& spec = *flag_named(flag.name);
  if (spec.type() == FlagType::boolean) return spec.option(value != 0 ? "true" : "false");
  return spec.option(spec.type() == FlagType::bytes ? java_size(Bytes{value}) : std::to_string(value));
}

std::vector<TunedFlag> usual_flags(CollectorKind collector) {
  return collector->flags_to_tune != nullptr ? collector->flags_to_tune() : std::vector<TunedFlag>{};
}

// What was chosen for one collector seldom suits another, which may not even have the flag.
OptionList for_other_collector(const OptionList& given, const FlagSpace& own, CollectorKind other, const Jdk& jdk) {
  std::set<std::string_view> gone{flag_of(&Flags::max_new_size).name};
  for (const TunedFlag& flag : usual_flags(own.collector())) {
    if (flag.is_main) gone.insert({flag_named(flag.name)->name, flag.overrides});
  }
  JvmSetup setup;
  setup.collector = other;
  for (const FlagSpec& flag : flag_table()) {
    if (!collector_reads(setup, flag)) gone.insert(flag.name);
  }
  return with_collector(without_flags(given, gone, jdk), other, jdk);
}

}  // namespace

std::vector<std::string_view> Freedom::names() {
  std::vector<std::string_view> known{kHeapName, kCollectorName, "Xmx", "Xms", "Xmn"};
  for (const FlagSpec& each : flag_table()) {
    if (is_real_flag(each.name)) known.push_back(each.name);
  }
  return known;
}

std::string Freedom::checked_name(const std::string& name) {
  if (name == kHeapName || name == kCollectorName || flag_named(name) != nullptr) return name;
  throw InputError(
      fmt::format("expected heap, collector or a modelled flag, not \"{:.100}\"{}", name, suggest_name(name, names())));
}

Freedom Freedom::of(const std::vector<std::string>& names, const TuningGoal& goal, const Jdk& jdk) {
  Freedom freedom{.heap = goal.names_heap()};
  for (const std::string& name : names) {
    const FlagSpec* const flag = flag_named(checked_name(name));
    if (name == kHeapName || name == kCollectorName) {
      (name == kHeapName ? freedom.heap : freedom.collector) = true;
      continue;
    }
    if (!is_current(flag->name, jdk)) {
      throw InputError(fmt::format("--vary: JDK {} does not have {}, or has deprecated it", jdk.version, flag->name));
    }
    freedom.only_flags = true;
    if (flag == &flag_of(&Flags::max_heap_size)) {
      freedom.heap = true;
    } else {
      freedom.flags.emplace_back(flag->name);
    }
  }
  return freedom;
}

FlagSpace::FlagSpace(const TriedRuns& runs, OptionList base, const Freedom& freedom, const TuningGoal& goal)
    : runs_(&runs),
      base_(std::move(base)),
      base_jvm_(runs.jvm_with(base_)),
      base_formalities_(parse_options(base_, jdk()).formalities.size()),
      varies_heap_(freedom.heap) {
  if (varies_heap_) flags_.push_back({.name = "Xmx", .values = heap_sizes(base_jvm_.config, goal), .is_main = true});
  const std::vector<TunedFlag> usual = usual_flags(collector());
  const bool has_initial_heap = parse_options(base_, jdk()).gives(&Flags::initial_heap_size);
  for (const TunedFlag& flag : usual) {
    const FlagSpec* const spec = flag_named(flag.name);
    if (flag.needs_object_sizes && runs.scenario().costs.source() == CostSource::fit) continue;
    // A given -Xms is part of the given heap.
    if (!freedom.only_flags && !(has_initial_heap && spec == &flag_of(&Flags::initial_heap_size))) add_flag(flag);
  }
  for (const std::string& name : freedom.flags) {
    const FlagSpec& spec = *find_flag(name);
    const auto found = std::ranges::find(usual, &spec, [](const TunedFlag& each) { return flag_named(each.name); });
    TunedFlag flag = found != usual.end() ? *found : TunedFlag{spec.name};
    if (flag.values.size() < 2 && !flag.in_percent_of_heap) flag.values = values_around(spec, base_jvm_.config.flags);
    flag.is_main = true;
    add_flag(flag);
  }
}

void FlagSpace::add_flag(const TunedFlag& flag) {
  const FlagSpec& spec = *flag_named(flag.name);
  if (!is_current(spec.name, jdk()) || !collector_reads(base_jvm_.config, spec)) return;
  if (std::ranges::count(flags_, flag.name, &TunedFlag::name) == 0) flags_.push_back(flag);
}

std::set<std::string_view> FlagSpace::names_behind(const TunedFlag& flag) const {
  std::set<std::string_view> names{flag_named(flag.name)->name, flag.overrides};
  if (flag.in_percent_of_heap) names.merge(flags_in(fmt::format("-{}1m", flag.name), jdk()));
  names.merge(flags_in(std::string(flag.needs), jdk()));
  return names;
}

bool FlagSpace::is_given(std::size_t flag) const {
  return !is_heap(flag) && without_flags(base_, names_behind(flags_[flag]), jdk()) != base_;
}

FlagSteps FlagSpace::as_given() const {
  FlagSteps steps(flags_.size(), kAsGiven);
  return steps;
}

OptionList FlagSpace::options(const FlagSteps& steps, std::optional<Bytes> heap) const {
  if (!heap && varies_heap_ && steps.front() >= 0) heap = Bytes{flags_.front().values[steps.front()]};
  OptionList options = heap ? with_heap(base_, *heap, jdk()) : base_;
  for (std::size_t i = 0; i < flags_.size(); ++i) {
    const TunedFlag& flag = flags_[i];
    if (steps[i] == kAsGiven || is_heap(i)) continue;
    if (steps[i] == kLeftOut) {
      options = without_flags(std::move(options), names_behind(flag), jdk());
      continue;
    }
    OptionList added{option_for(flag, flag.values[steps[i]], heap.value_or(base_jvm_.config.geometry.max_heap()))};
    if (!flag.needs.empty()) added.emplace_back(flag.needs);
    options = with_options(without_flags(std::move(options), {flag.overrides}, jdk()), added, jdk());
  }
  return as_java_takes(options, jdk());
}

bool FlagSpace::allows(const OptionList& options) const try {
  const ConfiguredJvm jvm = runs_->jvm_with(options);
  const Request request = parse_options(options, jdk());
  // A JVM may enlarge its heap to fit the young generation.
  const Bytes asked = request.gives(&Flags::max_heap_size) ? request.flags.max_heap_size : Bytes{};
  const Bytes heap = jvm.config.geometry.max_heap();
  return (heap == base_jvm_.config.geometry.max_heap() || heap == asked) && jvm.config.collector == collector() &&
         request.formalities.size() <= base_formalities_ && not_among(jvm.warnings, base_jvm_.warnings).empty() &&
         not_among(jvm.caveats, base_jvm_.caveats).empty();
} catch (const InputError&) {
  return false;
}

int FlagSpace::position(const FlagSteps& steps, std::size_t flag) const {
  if (steps[flag] >= 0) return steps[flag];
  const JvmConfig jvm = runs_->jvm_with(options(steps)).config;
  const TunedFlag& tuned = flags_[flag];
  const double value = tuned.in_percent_of_heap
                           ? 100 * as_number(jvm.geometry.young.max) / as_number(jvm.geometry.max_heap())
                           : number_in(jvm.flags, *flag_named(tuned.name));
  const auto distance = [&](std::uint64_t each) { return std::abs(as_number(each) - value); };
  return static_cast<int>(std::ranges::min_element(tuned.values, {}, distance) - tuned.values.begin());
}

std::vector<FlagSpace> flag_spaces(const TriedRuns& runs, const OptionList& given, const Freedom& freedom,
                                   const TuningGoal& goal) {
  const Jdk& jdk = runs.scenario().jdk();
  std::vector<FlagSpace> spaces{FlagSpace(runs, given, freedom, goal)};
  for (const CollectorKind other : collectors()) {
    if (!freedom.collector || other == spaces.front().collector() || !other->jdks.has(jdk.version) ||
        !other->is_checked_against_hotspot || !is_current(other->selecting_flags.front().name, jdk)) {
      continue;
    }
    try {
      spaces.emplace_back(runs, for_other_collector(given, spaces.front(), other, jdk), freedom, goal);
    } catch (const InputError&) {
      // It does not start with the other options, or its eden is too small for the trace. The answer lists the rest.
    }
  }
  for (const std::string& name : freedom.flags) {
    const auto has_it = [&](const FlagSpace& space) {
      return std::ranges::any_of(space.flags(),
                                 [&](const TunedFlag& each) { return flag_named(each.name)->name == name; });
    };
    if (std::ranges::any_of(spaces, has_it)) continue;
    throw InputError("--vary: " + ignored_flag_notice(runs.jvm_with(given).config, *find_flag(name)).value_or(name));
  }
  return spaces;
}

}  // namespace gcsim
