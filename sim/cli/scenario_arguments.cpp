#include "sim/cli/scenario_arguments.h"

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <span>

#include <fmt/format.h>

#include "sim/cli/options_files.h"
#include "sim/options/surroundings.h"
#include "sim/scenario/overrides.h"
#include "sim/traces/create_trace.h"

namespace gcsim {
namespace {

void take_options(ScenarioFile& file, const OptionSources& sources, std::span<const Assignment> assignments,
                  const Console& console) {
  const OptionFiles files(sources);
  if (sources.files.empty()) {
    const PastedOptions typed = files.options_for(file.jdk().version);
    console.warn(typed.warnings);
    override_options(file, typed.texts());
    return file.add_caveats(typed.caveats);
  }

  const bool names_jdk = file.root().member("jdk").has_value();
  PastedOptions pasted = files.options_for(names_jdk ? std::optional(file.jdk().version) : std::nullopt);
  // A recording's JDK holds unless the files name another.
  if (!names_jdk && !pasted.named_jdk && file.jdk().version != kDefaultJdk.version) {
    pasted = files.options_for(file.jdk().version);
  }
  const auto sets = [&](std::string_view path) {
    return std::ranges::any_of(assignments, [&](const Assignment& each) { return each.sets(path); });
  };
  const auto set = [&](const std::string& key, std::uint64_t value) {
    if (!sets(key)) file.set(key, file.root().holding(std::to_string(value)));
  };
  if (!names_jdk && pasted.jdk().version != file.jdk().version) set("jdk", pasted.jdk().version);
  if (sets("machine.processors")) pasted.limits.processor_share.reset();
  const ContainerLimits container = heeded_limits(pasted);
  if (container.processors) set("machine.processors", container.processors->value);
  if (container.memory) set("machine.memory", container.memory->value.count);
  console.warn(pasted.warnings);
  override_options(file, pasted.texts());

  note_other_jdk(pasted);
  if (has_several_jdks(file) && files.tell_apart({jdks().front().version, jdks().back().version})) {
    pasted.caveats.push_back(fmt::format(
        "The options file has lines for particular JDKs, and all runs have those for JDK {}.", pasted.read_for));
  }
  if (const auto source = pasted.collector_source()) file.note_collector_source(*source);
  file.add_caveats(pasted.caveats);
}

}  // namespace

ScenarioFile scenario_of_trace(const std::filesystem::path& trace) {
  ScenarioFile file = ScenarioFile::parse("{}", trace);
  file.set("workload.trace", file.root().holding(trace.filename().string()));
  return file;
}

ScenarioFile scenario_or_trace(const std::string& argument) {
  return is_named_as_trace(argument) ? scenario_of_trace(argument) : ScenarioFile::load(argument);
}

void ScenarioArguments::declare(Arguments& arguments) {
  arguments.operand("SCENARIO", into(scenario_),
                    "A JSON file, the name of a bundled scenario, or a .gctb or .gctrace file.");
  overrides_.declare(arguments);
}

ScenarioFile ScenarioArguments::load(const Console& console, std::vector<Assignment> assignments) const {
  return overrides_.applied_to(scenario_or_trace(scenario_), console, std::move(assignments));
}

void ScenarioOverrides::declare(Arguments& arguments) {
  arguments.option("--set", "KEY=VALUE", into(assignments),
                   "Overrides a value of the scenario, such as seed=7 or machine.processors=2.", Occurs::any_number);
  arguments.option(
      "--jdk", "VERSION", [this](const std::string& version) { assignments.push_back("jdk=" + version); },
      "The JDK to simulate, such as 21. Short for --set jdk=VERSION.");
  arguments.option("--format", "FORMAT", into(format), "The trace's format, if its content leaves a doubt.");
  declare_option_sources(arguments, options, "Adds the JVM options in a script, a jvm.options file or the like.");
  arguments.flag("--allow-unmodelled", allow_unmodelled,
                 "Simulate, with a caveat, even if a flag that is not modelled would change the counts.");
}

ScenarioFile ScenarioOverrides::applied_to(ScenarioFile file, const Console& console,
                                           std::vector<Assignment> more) const {
  std::ranges::transform(assignments, std::inserter(more, more.begin()), parse_assignment);
  std::ranges::stable_sort(more, {}, [](const Assignment& each) { return !each.sets("jdk"); });  // It reads the flags.
  if (format) more.push_back({"workload.format", *format});
  if (allow_unmodelled) more.push_back({"allow_unmodelled", "true"});
  for (const Assignment& assignment : more) override_value(file, assignment);
  take_options(file, options, more, console);
  return file;
}

}  // namespace gcsim
