#include <algorithm>
#include <memory>
#include <ostream>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/config/estimator_flags.h"
#include "model/config/flag_readers.h"
#include "model/config/resolve.h"
#include "reports/text/readable.h"
#include "sim/cli/command.h"
#include "sim/cli/options_files.h"
#include "sim/options/surroundings.h"
#include "sim/scenario/scenario.h"
#include "sim/system/json/quantities.h"

namespace gcsim {
namespace {

std::string shown_value(const FlagSpec& flag, const Flags& flags) {
  const FlagValue value = flag.value_in(flags);
  const auto* const count = std::get_if<std::uint64_t>(&value);
  // JDK 7 rounds even "unlimited" down to its alignment.
  if (count != nullptr && *count > kUnlimited / 2) return "unlimited";
  return flag.type() == FlagType::bytes ? spell(Bytes{*count}) : flag.text_in(flags);
}

// The JVM, and what it was made from.
struct Answer {
  ResolvedJvm jvm;
  PastedOptions pasted;
  // Where a file gave "jdk", "processors" or "memory".
  std::vector<std::pair<std::string, Place>> settings;
};

std::string shown_origin(const PlacedOption& option) {
  return option.place.brief() + (option.variable.empty() ? "" : ", in " + option.variable);
}

void print_sources(const Answer& answer, std::ostream& out) {
  std::vector<std::vector<std::string>> lines{{"options, in the order that java reads them", "from"}};
  for (const PlacedOption& option : answer.pasted.options) lines.push_back({option.text, shown_origin(option)});
  if (lines.size() > 1) out << '\n' << aligned(lines, 2);
  lines = {{"left out", "from", "because it"}};
  for (const LeftOutOption& each : answer.pasted.left_out) {
    lines.push_back({each.option.text, shown_origin(each.option), each.reason});
  }
  if (lines.size() > 1) out << '\n' << aligned(lines, 3);
}

void print_text(const Answer& answer, bool all, std::ostream& out) {
  const ResolvedJvm& jvm = answer.jvm;
  const JvmSetup& setup = jvm.setup;
  const HeapGeometry& heap = setup.geometry;
  out << fmt::format("JDK {} on {} and {} of memory\n", setup.jdk.version,
                     counted(setup.machine.processors, "processor"), spell(setup.machine.memory));
  for (const auto& [name, place] : answer.settings) out << fmt::format("  {} from {}\n", name, place.brief());
  out << fmt::format("release: {}\n", setup.jdk.release);
  out << fmt::format("collector: {} ({})\n", setup.collector->name, setup.variant().pairing);
  out << fmt::format("layout: a header takes {} bytes, an array's {}, and a pointer {}\n\n",
                     setup.layout.instance_header.count, setup.layout.array_header.count, setup.layout.slot.count);
  const auto row = [&](std::string_view name, Bytes initial, std::optional<Bytes> max = {}) {
    out << fmt::format("{:<18}{:>12}K{}\n", name, initial / kKiB, max ? fmt::format("{:>12}K", *max / kKiB) : "");
  };
  out << fmt::format("{:<18}{:>13}{:>13}\n", "", "at the start", "at most");
  if (heap.has_regions()) {
    row("heap", heap.old.initial, heap.old.max);
    row("  each region", heap.region_size);
    out << fmt::format("\nEden and the survivors get at least {} at the start, and at most {} of the largest heap.\n",
                       counted(heap.young.min / heap.region_size, "region"), heap.young.max / heap.region_size);
    out << fmt::format("An object of over {} is humongous.\n", spell(heap.region_size / 2));
  } else {
    row("young generation", heap.young.initial, heap.young.max);
    row("  eden", heap.initial_eden());
    row("  each survivor", heap.initial_survivor);
    row("old generation", heap.old.initial, heap.old.max);
  }

  out << fmt::format("\n{:<50}{:>12}  origin\n", "flag", "value");
  for (const FlagSpec& flag : flag_table()) {
    const auto origin = jvm.origins.find(flag.name);
    if (origin == jvm.origins.end()) continue;
    const bool is_read = collector_reads(setup, flag);
    const bool is_weight = flag.field == FlagField{setup.collector->promotion_weight} ||
                           flag.field == FlagField{setup.collector->prediction_margin};
    if (!all && origin->second == FlagOrigin::by_default && !(is_weight && is_read)) continue;
    out << fmt::format("{:<50}{:>12}  {}{}\n", flag.name, shown_value(flag, setup.flags), name_of(origin->second),
                       is_read                          ? ""
                       : estimator_ignores(setup, flag) ? "; this estimator ignores it"
                                                        : "; this collector ignores it");
  }
  if (!all) out << "\nThe other flags have their defaults; --all shows them.\n";
  print_sources(answer, out);
}

nlohmann::ordered_json as_json(const Place& place) {
  if (place.file.empty()) return {{"file", nullptr}, {"line", nullptr}};
  return {{"file", place.file}, {"line", place.line}};
}

nlohmann::ordered_json as_json(const PlacedOption& option) {
  nlohmann::ordered_json json{{"option", option.text}, {"from", option.place.brief()}};
  json.update(as_json(option.place));
  json["variable"] = option.variable.empty() ? nlohmann::ordered_json() : nlohmann::ordered_json(option.variable);
  return json;
}

void print_json(const Answer& answer, std::ostream& out) {
  const ResolvedJvm& jvm = answer.jvm;
  const JvmSetup& setup = jvm.setup;
  nlohmann::ordered_json json;
  json["jdk"] = setup.jdk.version;
  json["release"] = setup.jdk.release;
  json["collector"] = setup.collector->name;
  json["pairing"] = std::string(setup.variant().pairing);
  json["eden_capacity_bytes"] = setup.geometry.initial_eden().count;
  json["survivor_capacity_bytes"] = setup.geometry.initial_survivor.count;
  json["old_capacity_bytes"] = setup.geometry.old.initial.count;
  json["young_max_bytes"] = setup.geometry.young.max.count;
  json["old_max_bytes"] = setup.geometry.old.max.count;
  json["young_min_bytes"] = setup.geometry.young.min.count;
  json["old_min_bytes"] = setup.geometry.old.min.count;
  if (setup.geometry.has_regions()) json["region_size_bytes"] = setup.geometry.region_size.count;
  json["instance_header_bytes"] = setup.layout.instance_header.count;
  json["array_header_bytes"] = setup.layout.array_header.count;
  json["pointer_bytes"] = setup.layout.slot.count;
  for (const auto& [name, origin] : jvm.origins) {
    const FlagSpec& flag = *find_flag(name);
    // So that a real JVM's flags can be compared with a real JVM.
    if (flag.is_for_estimators() && setup.flags.promotion_estimator == kHotSpotEstimator) continue;
    const std::string key(name);
    std::visit([&](auto value) { json["flags"][key] = value; }, flag.value_in(setup.flags));
    json["origins"][key] = name_of(origin);
  }
  json["processors"] = setup.machine.processors;
  json["memory_bytes"] = setup.machine.memory.count;
  json["from_files"] = nlohmann::ordered_json::object();
  for (const auto& [name, place] : answer.settings) json["from_files"][name] = as_json(place);
  for (const char* const key : {"options", "left_out"}) json[key] = nlohmann::ordered_json::array();
  for (const PlacedOption& option : answer.pasted.options) json["options"].push_back(as_json(option));
  for (const LeftOutOption& each : answer.pasted.left_out) {
    json["left_out"].push_back(as_json(each.option));
    json["left_out"].back()["reason"] = each.reason;
  }
  json["caveats"] = answer.pasted.caveats;
  out << json.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) << '\n';
}

class FlagsCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    declare_option_sources(arguments, sources_,
                           "Take JVM options from a script, a jvm.options file, a command line or a GC log. Those on "
                           "the command line come after them.");
    arguments.option(
        "--jdk", fmt::to_string(fmt::join(jdk_versions(), "|")),
        whole_number_into(jdk_version_, JdkSpan::kOldest, kLatestJdkVersion),
        fmt::format("The JDK whose rules apply (the one that the file names, or {}).", kDefaultJdk.version));
    arguments.option("--processors", "N", whole_number_into(processors_, 1, limits::kProcessors),
                     "The machine's processors (the container's limit, or 8).");
    arguments.option(
        "--memory", "SIZE", [this](const std::string& size) { memory_ = parse_size(size); },
        "The machine's memory (the container's limit, or 16g).");
    arguments.flag("--all", all_, "Show the flags that have their defaults too.");
    arguments.flag("--json", json_, "Print every value as JSON.");
  }

  void run(const Console& console) override {
    const Answer answer = resolve(console);
    json_ ? print_json(answer, console.out) : print_text(answer, all_, console.out);
    console.caveats(answer.pasted.caveats);
  }

 private:
  [[nodiscard]] Answer resolve(const Console& console) const {
    Answer answer{.pasted = OptionFiles(sources_).options_for(jdk_version_)};
    PastedOptions& pasted = answer.pasted;
    if (!jdk_version_ && pasted.named_jdk && pasted.named_jdk->value == pasted.jdk().version) {
      answer.settings.emplace_back("jdk", pasted.named_jdk->place);
    }
    if (processors_) pasted.limits.processor_share.reset();
    const ContainerLimits container = heeded_limits(pasted);
    const auto settle = [&](const char* name, auto& value, const auto& typed, const auto& limit) {
      value = typed.value_or(limit ? limit->value : value);
      if (limit && !typed) answer.settings.emplace_back(name, limit->place);
    };
    Machine machine;
    settle("processors", machine.processors, processors_, container.processors);
    settle("memory", machine.memory, memory_, container.memory);
    console.warn(pasted.warnings);

    note_other_jdk(pasted);
    try {
      const Request request = parse_options(pasted.texts(), pasted.jdk());
      if (!request.left_out.empty() && (jdk_version_ || !is_for_unnamed_later_jdk(pasted))) {
        throw InputError(request.left_out.front());
      }
      if (!request.formalities.empty() && request.jdk.startup.checks_constraints)
        throw InputError(request.formalities.front());
      console.warn(request.formalities);
      answer.jvm = resolve_jvm(request, machine);
    } catch (const UnmodelledCollectorError& error) {
      const std::optional<std::string> source = pasted.collector_source();
      pasted.fail((source ? *source + ": " : "") + error.what());
    } catch (const InputError& error) {
      pasted.fail(error.what());
    }
    console.warn(answer.jvm.warnings);
    std::ranges::copy(answer.jvm.caveats, std::back_inserter(pasted.caveats));
    return answer;
  }

  OptionSources sources_;
  std::optional<unsigned> jdk_version_;
  std::optional<unsigned> processors_;
  std::optional<Bytes> memory_;
  bool all_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_flags_command() { return std::make_unique<FlagsCommand>(); }

}  // namespace gcsim
