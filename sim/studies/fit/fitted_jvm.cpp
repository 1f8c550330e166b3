#include "sim/studies/fit/fitted_jvm.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/input_error.h"
#include "model/base/java_size.h"
#include "model/collectors/generational/initial_sizes.h"
#include "model/config/flag_readers.h"
#include "model/config/heap_limits.h"
#include "model/config/jdks/flag_lives.h"
#include "model/config/options.h"
#include "model/config/resolve.h"
#include "sim/studies/fit/g1_options.h"
#include "sim/studies/fit/intervals.h"

namespace gcsim {
namespace {

using Options = std::vector<std::string>;

// A fit reckons with how each of these parts sizes its spaces, ages objects and spends its time, and with no other.
void require_known_parts(const JvmSetup& setup) {
  using namespace part;
  constexpr CollectorParts kKnown =
      kDefNew | kParNew | kScavenge | kSizePolicy | kTenured | kMarkSweep | kParallelOld | kCms;
  if (setup.has_part(~kKnown)) throw InputError(fmt::format("gcsim fits no logs of {}", setup.collector->title));
}

struct YoungShape {
  Bytes size;
  Bytes survivor;
};

// The log's capacity is that of eden and one survivor space, and eden is full when the fullest collection starts.
// That one may have had objects allocated in the survivor space too, which holds at least what survived.
YoungShape young_shape(const LoggedRun& run, Bytes capacity, Bytes alignment) {
  Bytes eden;
  Bytes survivors;
  for (std::size_t i = 0; i < run.collections.size(); ++i) {
    const LoggedCollection& before = run.collections[i == 0 ? 0 : i - 1];
    if (before.young.capacity != capacity || (i == 0 && !run.from_jvm_start)) continue;
    if (before.is_completed_young()) survivors = std::max(survivors, before.young.after);
    // A full collection logs the capacity as it was before resizing.
    if (!before.is_young() && run.collections[i].young.capacity != capacity) continue;
    eden = std::max(eden, excess(run.collections[i].young.before, i == 0 ? Bytes{} : before.young.after));
  }
  const Bytes survivor = eden < capacity / 2 ? capacity / 9 : excess(capacity + 2 * kKiB, eden);
  const Bytes aligned = std::max({align_down(survivor, alignment), align_up(survivors, alignment), alignment});
  return {capacity + aligned, aligned};
}

// The sizes of a heap whose young generation is just what NewRatio makes it, if the log has such a one. Each JDK rounds
// in its own way, and a generation that grows lags behind the other.
std::optional<Options> sizes_by_ratio(Bytes first_young, Bytes first_old, Bytes most_young, Bytes most_old,
                                      unsigned ratio) {
  const bool grows = most_old > first_old + first_old / 50;
  const auto follows = [&](Bytes young, Bytes old) {
    return std::abs(as_number(young) * ratio / as_number(old) - 1) < (grows ? 0.08 : 0.015);
  };
  if (!follows(first_young, first_old) || !follows(most_young, most_old)) return std::nullopt;
  const auto heap_of = [](Bytes size) {
    return java_size(std::max(align_down(size + kHeapAlignment / 2, kHeapAlignment), kHeapAlignment));
  };
  const std::string initial = heap_of(first_young + first_old);
  return Options{"-Xms" + initial,
                 "-Xmx" + (grows ? java_size(align_up(most_old + most_old / ratio, kHeapAlignment)) : initial)};
}

// Options that give the capacities in the log, for whatever `stated` leaves open.
Options guess_sizes(const LoggedRun& run, const LoggedSetup& logged, const Request& stated) {
  const bool parallel = logged.setup.has_part(part::kScavenge);
  const Bytes alignment = parallel ? kParallelAlignment : kSpaceAlignment;
  const LoggedCollection& start = run.collections.front();
  const Bytes most_young =
      std::ranges::max(run.collections, {}, [](const auto& each) { return each.young.capacity; }).young.capacity;
  const YoungShape first = young_shape(run, start.young.capacity, alignment);
  const YoungShape largest = young_shape(run, most_young, alignment);
  const bool fixed = std::ranges::all_of(
      run.collections, [&](const LoggedCollection& each) { return each.young.capacity == most_young; });

  Options options;
  const bool max_is_given = stated.gives(&Flags::max_heap_size);
  const bool says_nothing = !max_is_given && !stated.gives(&Flags::initial_heap_size) &&
                            !stated.gives(&Flags::new_size) && !stated.gives(&Flags::max_new_size);
  // CMS sizes its young generation by its workers too.
  const std::optional<Options> by_ratio =
      says_nothing && !logged.dialect().young_size_depends_on_workers
          ? sizes_by_ratio(first.size, start.old.capacity, largest.size, logged.setup.geometry.old.max,
                           std::max(stated.flags.new_ratio, 1U))
          : std::nullopt;
  if (by_ratio) options = *by_ratio;
  // JDK 11's header has the heap's limit alone.
  if (!by_ratio && !stated.gives(&Flags::initial_heap_size) && (!max_is_given || run.unified)) {
    // Parallel has resized its young generation by the time that it logs it.
    const Bytes old = start.old.capacity;
    const bool follows_ratio = parallel && logged.heap_is_stated && !stated.gives(&Flags::new_size);
    const Bytes initial =
        follows_ratio ? align_down(old + old / std::max(stated.flags.new_ratio, 1U), kHeapAlignment) : first.size + old;
    options.push_back("-Xms" + java_size(max_is_given ? std::min(initial, stated.flags.max_heap_size) : initial));
  }
  if (!by_ratio && !max_is_given) {
    options.push_back(
        "-Xmx" + java_size(std::max(largest.size + logged.setup.geometry.old.max, stated.flags.initial_heap_size)));
  }
  if (!by_ratio && !logged.heap_is_stated && !stated.gives(&Flags::max_new_size)) {
    if (!stated.gives(&Flags::new_size))
      options.push_back("-XX:NewSize=" + java_size(fixed ? largest.size : first.size));
    options.push_back("-XX:MaxNewSize=" + java_size(largest.size));
  }
  // A header of JDK 6 to 8 has every option that was given.
  if (!run.options.empty()) return options;
  if (parallel && fixed && !logged.heap_is_stated) options.emplace_back("-XX:-UseAdaptiveSizePolicy");
  const Flags& flags = logged.setup.flags;
  const Bytes by_flags = parallel ? parallel_survivor_size(first.size, flags.initial_survivor_ratio)
                                  : serial_survivor_size(first.size, flags.survivor_ratio);
  if (first.survivor != by_flags && (fixed || !parallel) && !stated.gives(&Flags::survivor_ratio)) {
    options.push_back(fmt::format("-XX:SurvivorRatio={}", std::max<std::uint64_t>(first.size / first.survivor, 3) - 2));
  }
  return options;
}

// Workers keep the processors about as busy as there are of them.
std::optional<unsigned> guess_workers(const LoggedRun& run) {
  Duration cpu{};
  Duration paused{};
  for (const LoggedCollection& each : run.collections) {
    if (!each.is_young()) continue;
    cpu += each.cpu;
    paused += each.length;
  }
  if (cpu == Duration{} || paused == Duration{}) return std::nullopt;
  return static_cast<unsigned>(std::clamp(std::ceil(to_seconds(cpu) / to_seconds(paused) - 0.1), 1.0, 64.0));
}

// The JVM that starts without one of the options, if it is like the wanted one in all that matters: what the option
// sets, and what else the collector reads. What it logs does not.
std::optional<JvmSetup> start_without(const std::string& option, const Options& others, const JvmSetup& wanted) {
  try {
    const JvmSetup setup = resolve_jvm(others, wanted.jdk, wanted.machine).setup;
    const auto set = flags_set_by(option, wanted.jdk);
    const bool is_alike = std::ranges::all_of(flag_table(), [&](const FlagSpec& flag) {
      // The JVM may choose a value that the heap's initial size then overrules.
      if (flag.name == "OldSize") return setup.geometry.old.initial == wanted.geometry.old.initial;
      const bool matters = !flag.name.starts_with("Print") && flag_works_in(flag.name, wanted.jdk.version) &&
                           (set.contains(flag.name) || collector_reads(wanted, flag));
      return !matters || flag.value_in(setup.flags) == flag.value_in(wanted.flags);
    });
    return is_alike ? std::optional(setup) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool names_collector(const std::string& option) { return option.starts_with("-XX:+Use") && option.ends_with("GC"); }

// A header also lists what the JVM chose for itself. Given as options, those would hold when a user varies the rest.
void drop_redundant(Options& options, JvmSetup& setup, bool young_is_stated) {
  for (std::size_t i = options.size(); i-- > 0;) {
    Options fewer = options;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
    const bool fixes_heap =
        options[i].starts_with("-Xms") && setup.flags.initial_heap_size == setup.flags.max_heap_size;
    const bool is_landmark = fixes_heap || options[i].starts_with("-Xmx") ||
                             (young_is_stated && options[i].starts_with("-Xmn")) ||
                             (names_collector(options[i]) && std::ranges::none_of(fewer, names_collector));
    if (is_landmark) continue;
    if (const std::optional<JvmSetup> alike = start_without(options[i], fewer, setup)) {
      options = std::move(fewer);
      setup = *alike;
    }
  }
}

// CMS gives each worker a part of the young generation, so a size that looks chosen may only tell their number.
std::optional<unsigned> processors_that_explain_young_size(Options options, const Jdk& jdk, Machine machine) {
  constexpr unsigned kMostProcessors = 128;
  const Bytes young = resolve_jvm(options, jdk, machine).setup.geometry.young.max;
  std::erase_if(options, [](const std::string& option) {
    return option.starts_with("-Xmn") || option.find("NewSize=") != std::string::npos;
  });
  const auto explains = [&] { return resolve_jvm(options, jdk, machine).setup.geometry.young.max == young; };
  if (explains()) return machine.processors;
  for (machine.processors = 1; machine.processors <= kMostProcessors; ++machine.processors) {
    if (explains()) return machine.processors;
  }
  return std::nullopt;
}

// As people write them. A header does not tell -Xms from InitialHeapSize, but it is -Xms that they give.
Options with_short_sizes(const Options& options, const Jdk& jdk) {
  const Request request = parse_options(options, jdk);
  const Flags& flags = request.flags;
  Options sizes;
  const bool has_lower_floor = request.gives(&Flags::min_heap_size) && flags.min_heap_size < flags.initial_heap_size;
  if (request.gives(&Flags::initial_heap_size) && !has_lower_floor)
    sizes.push_back("-Xms" + java_size(flags.initial_heap_size));
  if (request.gives(&Flags::max_heap_size)) sizes.push_back("-Xmx" + java_size(flags.max_heap_size));
  if (flags.new_size == flags.max_new_size) {
    sizes.push_back("-Xmn" + java_size(flags.new_size));
  } else {
    if (request.gives(&Flags::new_size)) sizes.push_back("-XX:NewSize=" + java_size(flags.new_size));
    if (request.gives(&Flags::max_new_size)) sizes.push_back("-XX:MaxNewSize=" + java_size(flags.max_new_size));
  }
  const std::set<std::string_view> said = parse_options(sizes, jdk).given_flags;
  std::ranges::copy_if(options, std::back_inserter(sizes), [&](const std::string& option) {
    return !std::ranges::includes(said, flags_set_by(option, jdk));
  });
  return sizes;
}

}  // namespace

FittedJvm fit_jvm(const LoggedRun& run, const LoggedSetup& logged) {
  const bool has_regions = run.dialect().has_regions;
  if (!has_regions) require_known_parts(logged.setup);
  const Jdk& jdk = logged.setup.jdk;
  const Request stated = parse_options(logged.options, jdk);
  FittedJvm jvm{.options = has_regions ? guess_g1_options(run, logged, stated) : guess_sizes(run, logged, stated)};
  const std::set<std::string_view> guessed_flags = parse_options(jvm.options, jdk).given_flags;
  if (run.max_tenuring_threshold)
    jvm.options.push_back(fmt::format("-XX:MaxTenuringThreshold={}",
                                      std::min(*run.max_tenuring_threshold, run.unified ? kNeverTenure : kMaxAge)));
  jvm.options.insert(jvm.options.end(), logged.options.begin(), logged.options.end());

  Machine machine = logged.setup.machine;
  jvm.workers_are_guessed = collector_reads(logged.setup, flag_of(&Flags::parallel_gc_threads)) &&
                            !stated.gives(&Flags::parallel_gc_threads) && !run.header.processors;
  if (jvm.workers_are_guessed) machine.processors = guess_workers(run).value_or(machine.processors);
  // Up to eight processors have a worker each. G1 would use them all in every pause if it were told their number.
  if (has_regions && !run.header.processors && run.header.workers <= 8U) {
    machine.processors = run.header.workers.value_or(machine.processors);
  }

  jvm.options = with_short_sizes(jvm.options, jdk);
  const bool workers_size_young = logged.dialect().young_size_depends_on_workers;
  // Whether or not the command gave it, the young generation's size is in a header of CMS, and in that of a rotated
  // piece, which also has the old one's.
  const bool young_is_stated = !has_regions && stated.gives(&Flags::max_new_size) &&
                               (run.options.empty() || !(workers_size_young || stated.gives(&Flags::old_size)));
  if (jvm.workers_are_guessed && workers_size_young && !young_is_stated)
    machine.processors = processors_that_explain_young_size(jvm.options, jdk, machine).value_or(machine.processors);
  jvm.setup = resolve_jvm(jvm.options, jdk, machine).setup;
  drop_redundant(jvm.options, jvm.setup, young_is_stated);
  std::ranges::copy_if(jvm.options, std::back_inserter(jvm.guessed), [&](const std::string& option) {
    return std::ranges::includes(guessed_flags, flags_set_by(option, jdk));
  });
  return jvm;
}

std::optional<std::string> caveat_on_guesses(const FittedJvm& jvm) {
  if (jvm.guessed.empty()) return std::nullopt;
  return fmt::format(
      "The log does not give all of the JVM's options. gcsim read {} off its sizes, and the real command may differ.",
      fmt::join(jvm.guessed, " "));
}

}  // namespace gcsim
