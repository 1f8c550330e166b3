#include "sim/cli/scenario_arguments.h"

#include <filesystem>

#include "sim/cli/options_files.h"
#include "sim/studies/overrides.h"
#include "sim/traces/trace_writer.h"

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

}  // namespace

void ScenarioArguments::declare(Arguments& arguments) {
  arguments.operand("SCENARIO", into(scenario_),
                    "A JSON file, the name of a bundled scenario, or a .gctb or .gctrace file.");
  arguments.option("--set", "KEY=VALUE", into(assignments_),
                   "Overrides a value of the scenario, such as seed=7 or machine.processors=2.", Occurs::any_number);
  arguments.option("--format", "FORMAT", into(format_), "The trace's format, if its content leaves a doubt.");
  arguments.option("--options-file", "FILE", into(options_files_),
                   "Adds the JVM options in a script, a jvm.options file or the like.", Occurs::any_number);
  arguments.jvm_options(jvm_options_);
}

ScenarioFile ScenarioArguments::load(const Console& console) const {
  ScenarioFile file = scenario_or_trace(scenario_);
  for (const std::string& assignment : assignments_) override_value(file, assignment);
  if (format_) override_value(file, "workload.format=" + *format_);
  for (const std::string& path : options_files_) {
    override_options(file, options_in_files({&path, 1}, file.read().jdk(), console));
  }
  override_options(file, jvm_options_);
  return file;
}

}  // namespace gcsim
