#include "sim/studies/tune/advice_trials.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "reports/tables/runs_table.h"
#include "reports/text/readable.h"
#include "sim/studies/sweep/plan.h"
#include "sim/studies/tune/tuning.h"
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

std::string from_and_to(GoalColumn column, const TriedRun& before, const TriedRun& after) {
  return fmt::format("from {} to {}", column.readable(column.of(before)), column.readable(column.of(after)));
}

// None unless it helps.
std::optional<std::string> describe_effect(const TriedRun& before, const TriedRun& after, RemedyAim aim) {
  constexpr double kLeastGain = 0.05;
  if (!after.completed()) return std::nullopt;
  const GoalColumn total(kMeasures.pause_total);
  const GoalColumn longest(kMeasures.pause_max);
  const GoalColumn full(kMeasures.full_collections);
  if (!before.completed()) {
    return fmt::format("the program completes, with {} of pauses", total.readable(total.of(after)));
  }
  const GoalColumn aimed = aim == RemedyAim::all_pauses ? total : longest;
  const GoalColumn failed(kMeasures.evacuation_failures);
  const auto mishaps = [&](const TriedRun& run) { return full.of(run) + failed.of(run); };
  const bool cures = 2 * mishaps(after) < mishaps(before) && aimed.of(after) <= aimed.of(before);
  if (!cures && aimed.of(after) >= (1 - kLeastGain) * aimed.of(before)) return std::nullopt;
  std::vector effects{"all pauses go " + from_and_to(total, before, after),
                      "the longest " + from_and_to(longest, before, after)};
  if (full.of(before) != full.of(after)) effects.push_back("full collections " + from_and_to(full, before, after));
  if (failed.of(before) != failed.of(after))
    effects.push_back("failed evacuations " + from_and_to(failed, before, after));
  return readable_list(effects);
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

AdviceTrials::AdviceTrials(std::function<Scenario()> make_scenario, std::optional<Duration> expected, Engine& engine)
    : make_scenario_(std::move(make_scenario)), expected_(expected), engine_(engine) {}

void AdviceTrials::start() {
  runs_.emplace(make_scenario_(), engine_);
  given_ = given_options(runs_->scenario(), engine_);
  const TriedRun& run = *runs_->get(std::array{WantedRun{given_}}, kUnlimited).front();
  if (expected_ && GoalColumn(kMeasures.pause_total).of(run) != as_number(*expected_)) {
    throw InputError("this gcsim does not repeat the run exactly; run the study again");
  }
}

bool AdviceTrials::is_able() {
  try {
    if (!runs_ && !obstacle_) start();
  } catch (const InputError& error) {
    obstacle_ = error.what();
  }
  return !obstacle_;
}

std::optional<std::string> AdviceTrials::effect_of(const Remedy& remedy, RemedyAim aim) {
  const Jdk& jdk = runs_->scenario().jdk();
  for (const AdvisedChange& change : remedy(runs_->jvm_with(given_).config)) {
    const OptionList rest = without_flags(given_, {change.left_out.begin(), change.left_out.end()}, jdk);
    const OptionList options = as_java_takes(with_options(rest, change.options, jdk), jdk);
    try {
      static_cast<void>(runs_->jvm_with(options));
    } catch (const InputError&) {
      continue;  // The JVM would not start, or the trace does not serve it.
    }
    const TriedRun& run = *runs_->get(std::array{WantedRun{options}}, kUnlimited).front();
    const std::optional<std::string> effect = describe_effect(runs_->all().front().run, run, aim);
    if (!effect) continue;
    ++helpful_;
    const OptionList added = not_among(options, given_);
    const OptionList dropped = not_among(not_among(given_, rest), options);
    const std::string what = describe_change({}, added);
    const std::string without = dropped.empty() ? "" : describe_change({}, dropped);
    return fmt::format("Tried {} ({}).",
                       without.empty() ? what
                       : what.empty()  ? "without " + without
                                       : fmt::format("{} in place of {}", what, without),
                       *effect);
  }
  ++useless_;
  return std::nullopt;
}

std::string AdviceTrials::summary() const {
  if (obstacle_) return fmt::format("The advice was not tried, because {}.", *obstacle_);
  if (!runs_) return "";
  return fmt::format("The advice was tried in {}{}. `gcsim tune` searches further.",
                     counted(runs_->count(), "simulation"),
                     useless_ == 0   ? ""
                     : helpful_ == 0 ? ". None of it helped, so it is left out"
                                     : ", and what did not help is left out");
}

std::vector<std::string> AdviceTrials::caveats() const {
  return runs_ && !obstacle_ ? runs_->scenario().caveats : std::vector<std::string>{};
}

}  // namespace gcsim
