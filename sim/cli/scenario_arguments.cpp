#include "sim/cli/scenario_arguments.h"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "sim/cli/options_files.h"
#include "sim/options/surroundings.h"
#include "sim/scenario/jvm_options.h"
#include "sim/scenario/overrides.h"
#include "sim/traces/create_trace.h"

namespace gcsim {
namespace {

// A trace that is named as gcsim writes them stands for the scenario that has nothing else.
ScenarioFile scenario_or_trace(const std::string& argument) {
  const std::filesystem::path path = argument;
  if (!is_named_as_trace(path)) return ScenarioFile::load(argument);
  ScenarioFile file = ScenarioFile::parse("{}", argument);
  file.set("workload.trace", file.root().holding(path.filename().string()));
  return file;
}

bool varies_collector(const ScenarioFile& file) {
  const std::optional<json::Node> sweep = file.root().member("sweep");
  const std::string axes = sweep ? sweep->spelling() : "";
  const auto has = [&](const char* text) { return axes.find(text) != std::string::npos; };
  return !file.read().compare.collectors.empty() ||
         std::ranges::any_of(std::array{"collector", "UseSerialGC", "UseParallel", "UseConcMarkSweepGC"}, has);
}

}  // namespace

void ScenarioArguments::declare(Arguments& arguments) {
  arguments.operand("SCENARIO", into(scenario_),
                    "A JSON file, the name of a bundled scenario, or a .gctb or .gctrace file.");
  arguments.option("--set", "KEY=VALUE", into(assignments_),
                   "Overrides a value of the scenario, such as seed=7 or machine.processors=2.", Occurs::any_number);
  arguments.option("--format", "FORMAT", into(format_), "The trace's format, if its content leaves a doubt.");
  declare_option_sources(arguments, options_, "Adds the JVM options in a script, a jvm.options file or the like.");
  arguments.flag("--allow-unmodelled", allow_unmodelled_,
                 "Simulate, with a caveat, even if a flag that is not modelled would change the counts.");
}

ScenarioFile ScenarioArguments::load(const Console& console, bool names_collectors) const {
  ScenarioFile file = scenario_or_trace(scenario_);
  for (const std::string& assignment : assignments_) override_value(file, assignment);
  if (format_) override_value(file, "workload.format=" + *format_);
  if (allow_unmodelled_) override_value(file, "allow_unmodelled=true");
  add_options(file, console, names_collectors);
  return file;
}

bool ScenarioArguments::sets(std::string_view key) const {
  return std::ranges::any_of(assignments_, [&](const std::string& each) {
    return each.starts_with(fmt::format("{}=", key)) ||
           each.starts_with(fmt::format("{}=", key.substr(0, key.find('.'))));
  });
}

void ScenarioArguments::add_options(ScenarioFile& file, const Console& console, bool names_collectors) const {
  const OptionFiles files(options_);
  if (options_.files.empty()) {
    const PastedOptions typed = files.options_for(kJdk8.version);
    console.warn(typed.warnings);
    override_options(file, typed.texts());
    return file.add_caveats(typed.caveats);
  }

  const bool names_jdk = file.root().member("jdk").has_value();
  PastedOptions pasted = files.options_for(names_jdk ? std::optional(file.read().jdk_version) : std::nullopt);
  const auto set = [&](const std::string& key, std::uint64_t value) {
    if (!sets(key)) file.set(key, file.root().holding(std::to_string(value)));
  };
  if (!names_jdk && pasted.jdk().version != kJdk8.version) set("jdk", pasted.jdk().version);
  if (sets("machine.processors")) pasted.limits.processor_share.reset();
  const ContainerLimits container = heeded_limits(pasted);
  if (container.processors) set("machine.processors", container.processors->value);
  if (container.memory) set("machine.memory", container.memory->value.count);
  console.warn(pasted.warnings);
  override_options(file, pasted.texts());

  const Scenario scenario = file.read();
  const bool gets_g1 =
      file.root().blame([&] { return note_other_jdk(pasted, options_of(scenario), scenario.machine); });
  if (gets_g1 && !names_collectors && !varies_collector(file)) {
    pasted.named_jdk->place.fail(
        fmt::format("this names JDK {}, which would choose G1 here, and gcsim does not model G1; to simulate another "
                    "collector as JDK {} has it, add -XX:+UseParallelGC, -XX:+UseSerialGC or -XX:+UseConcMarkSweepGC",
                    pasted.named_jdk->value, pasted.jdk().version));
  }
  file.add_caveats(pasted.caveats);
}

}  // namespace gcsim
