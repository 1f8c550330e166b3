#include <algorithm>
#include <memory>
#include <ostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "model/flags/estimator_flags.h"
#include "model/flags/flag_readers.h"
#include "model/flags/resolve.h"
#include "model/input_error.h"
#include "model/limits.h"
#include "reports/readable.h"
#include "sim/cli/command.h"
#include "sim/cli/options_files.h"
#include "sim/scenario/quantities.h"

namespace gcsim {
namespace {

std::string shown_value(const FlagSpec& flag, const Flags& flags) {
  const FlagValue value = flag.value_in(flags);
  const auto* const count = std::get_if<std::uint64_t>(&value);
  // JDK 7 rounds even "unlimited" down to its alignment.
  if (count != nullptr && *count > kUnlimited / 2) return "unlimited";
  return flag.type() == FlagType::bytes ? spell(Bytes{*count}) : flag.text_in(flags);
}

void print_text(const ResolvedJvm& jvm, bool all, std::ostream& out) {
  const JvmSetup& setup = jvm.setup;
  const HeapGeometry& heap = setup.geometry;
  out << fmt::format("JDK {} on {} and {} of memory\ncollector: {} ({})\n\n", setup.jdk.version,
                     counted(setup.machine.processors, "processor"), spell(setup.machine.memory),
                     name_of(setup.collector), describe_pairing(setup));
  const auto row = [&](std::string_view name, Bytes initial, std::optional<Bytes> max = {}) {
    out << fmt::format("{:<18}{:>12}K{}\n", name, initial / kKiB, max ? fmt::format("{:>12}K", *max / kKiB) : "");
  };
  out << fmt::format("{:<18}{:>13}{:>13}\n", "", "at the start", "at most");
  row("young generation", heap.young.initial, heap.young.max);
  row("  eden", heap.initial_eden());
  row("  each survivor", heap.initial_survivor);
  row("old generation", heap.old.initial, heap.old.max);

  out << fmt::format("\n{:<50}{:>12}  origin\n", "flag", "value");
  for (const FlagSpec& flag : flag_table()) {
    const auto origin = jvm.origins.find(flag.name);
    if (origin == jvm.origins.end()) continue;
    const bool is_read = collector_reads(setup, flag);
    const bool is_weight = flag.field == FlagField{&Flags::adaptive_size_policy_weight} ||
                           flag.field == FlagField{&Flags::cms_exp_avg_factor};
    if (!all && origin->second == FlagOrigin::by_default && !(is_weight && is_read)) continue;
    out << fmt::format("{:<50}{:>12}  {}{}\n", flag.name, shown_value(flag, setup.flags), name_of(origin->second),
                       is_read                          ? ""
                       : estimator_ignores(setup, flag) ? "; this estimator ignores it"
                                                        : "; this collector ignores it");
  }
  if (!all) out << "\nThe other flags have their defaults; --all shows them.\n";
}

void print_json(const ResolvedJvm& jvm, std::ostream& out) {
  const JvmSetup& setup = jvm.setup;
  nlohmann::ordered_json json;
  json["jdk"] = setup.jdk.version;
  json["collector"] = name_of(setup.collector);
  json["pairing"] = describe_pairing(setup);
  json["eden_capacity_bytes"] = setup.geometry.initial_eden().count;
  json["survivor_capacity_bytes"] = setup.geometry.initial_survivor.count;
  json["old_capacity_bytes"] = setup.geometry.old.initial.count;
  json["young_max_bytes"] = setup.geometry.young.max.count;
  json["old_max_bytes"] = setup.geometry.old.max.count;
  for (const auto& [name, origin] : jvm.origins) {
    const FlagSpec& flag = *find_flag(name);
    // So that a real JVM's flags can be compared with a real JVM.
    if (flag.is_own() && setup.flags.promotion_estimator == kHotSpotEstimator) continue;
    const std::string key(name);
    std::visit([&](auto value) { json["flags"][key] = value; }, flag.value_in(setup.flags));
    json["origins"][key] = name_of(origin);
  }
  out << json.dump(2) << '\n';
}

class FlagsCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.jvm_options(options_);
    arguments.option("--options-file", "FILE", into(files_),
                     "Take JVM options from a script, a jvm.options file, a command line or a GC log. Those on the "
                     "command line come after them.",
                     Occurs::any_number);
    arguments.option("--jdk", "7|8", whole_number_into(jdk_version_, 7, 8), "The JDK whose rules apply (8).");
    arguments.option("--processors", "N", whole_number_into(machine_.processors, 1, limits::kProcessors),
                     "The machine's processors (8).");
    arguments.option(
        "--memory", "SIZE", [this](const std::string& size) { machine_.memory = parse_size(size); },
        "The machine's memory (16g).");
    arguments.flag("--all", all_, "Show the flags that have their defaults too.");
    arguments.flag("--json", json_, "Print every value as JSON.");
  }

  void run(const Console& console) override {
    const Jdk& jdk = jdk_version_ == kJdk7.version ? kJdk7 : kJdk8;
    std::vector<std::string> options = options_in_files(files_, jdk, console);
    options.insert(options.end(), options_.begin(), options_.end());
    const ResolvedJvm jvm = resolve_jvm(options, jdk, machine_);
    console.warn(jvm.warnings);
    json_ ? print_json(jvm, console.out) : print_text(jvm, all_, console.out);
  }

 private:
  std::vector<std::string> options_;
  std::vector<std::string> files_;
  unsigned jdk_version_ = kJdk8.version;
  Machine machine_;
  bool all_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_flags_command() { return std::make_unique<FlagsCommand>(); }

}  // namespace gcsim
