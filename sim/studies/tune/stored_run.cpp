#include "sim/studies/tune/stored_run.h"

#include <filesystem>
#include <string>
#include <utility>

#include "model/base/input_error.h"
#include "reports/tables/runs_table.h"
#include "sim/studies/sweep/plan.h"
#include "sim/studies/tune/option_lists.h"
#include "sim/system/digest.h"

namespace gcsim {
namespace {

constexpr std::string_view kStoredScenario = "the study's scenario";

// Its traces are relative to the scenario's file, and the manifest's to the folder in which the study ran.
ScenarioFile stored_scenario(const Manifest& manifest) {
  if (manifest.is_excerpt()) throw InputError("these runs were taken from other results, which have their scenario");
  ScenarioFile file = ScenarioFile::parse(manifest.scenario, std::string(kStoredScenario));
  if (manifest.inputs.empty()) return file;
  for (const InputFile& input : manifest.inputs) {
    if (!input.sha256 || !std::filesystem::is_regular_file(input.path)) {
      throw InputError(input.path + " is not there, as seen from this folder");
    }
    if (sha256_of_file(input.path, {}) != input.sha256) throw InputError(input.path + " has changed");
  }
  const std::string named = file.with_each_workload().front().read().workload.trace;
  std::string folder = manifest.inputs.front().path;
  folder.resize(folder.ends_with(named) ? folder.size() - named.size() : 0);
  return ScenarioFile::parse(manifest.scenario, folder.append(kStoredScenario));
}

}  // namespace

Scenario scenario_of_run(const Manifest& manifest, const RunRow& run,
                         const std::function<StudyDesign(ScenarioFile&)>& design_of) {
  ScenarioFile file = stored_scenario(manifest);
  const StudyDesign design = design_of(file);
  const Plan plan = make_plan(file, design);
  if (plan.manifest.runs != manifest.runs) throw InputError("this gcsim plans the study otherwise");
  const Setting& setting = plan.setting_of(run.run());
  Scenario scenario = *setting.scenario;
  scenario.seed = plan.seed_of(run.run());
  scenario.flags.insert(scenario.flags.end(), setting.axis_options.begin(), setting.axis_options.end());
  if (std::exchange(scenario.heap_factor, std::nullopt)) {
    scenario.flags = with_heap(scenario.flags, run.get(kRuns.max_heap), scenario.jdk());
  }
  return scenario;
}

}  // namespace gcsim
