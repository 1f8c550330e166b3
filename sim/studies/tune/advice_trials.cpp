#include "sim/studies/tune/advice_trials.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "model/base/lists.h"
#include "reports/study/accuracy.h"
#include "reports/text/readable.h"
#include "sim/studies/tune/tuning.h"

namespace gcsim {
namespace {

bool is_improvement(const TriedRun& before, const TriedRun& after, RemedyAim aim) {
  constexpr double kLeastGain = 0.05;
  if (!after.completed() || !before.completed()) return after.completed();
  const GoalColumn total(kMeasures.pause_total);
  const GoalColumn longest(kMeasures.pause_max);
  const GoalColumn full(kMeasures.full_collections);
  const GoalColumn aimed = aim == RemedyAim::all_pauses ? total : longest;
  const GoalColumn failed(kMeasures.evacuation_failures);
  const auto mishaps = [&](const TriedRun& run) { return full.of(run) + failed.of(run); };
  const bool cures = 2 * mishaps(after) < mishaps(before) && aimed.of(after) <= aimed.of(before);
  return cures || aimed.of(after) < (1 - kLeastGain) * aimed.of(before);
}

}  // namespace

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

std::optional<std::string> AdviceTrials::helpful_step(const Remedy& remedy, RemedyAim aim) {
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
    if (!is_improvement(runs_->all().front().run, run, aim)) continue;
    const OptionList added = not_among(options, given_);
    const OptionList dropped = not_among(not_among(given_, rest), options);
    const std::string what = describe_change({}, added);
    const std::string without = dropped.empty() ? "" : describe_change({}, dropped);
    const std::string name = without.empty() ? what
                             : what.empty()  ? "without " + without
                                             : fmt::format("{} in place of {}", what, without);
    add_once(helpful_, Step{name, &run});
    return name;
  }
  ++useless_;
  return std::nullopt;
}

// The best comes first, and a column in which nothing changes is left out.
std::string AdviceTrials::table() const {
  const GoalColumn total(kMeasures.pause_total);
  std::vector<Step> steps = helpful_;
  std::ranges::stable_sort(steps, {}, [&](const Step& step) { return total.of(*step.run); });
  const TriedRun& given = runs_->all().front().run;
  steps.push_back({given.completed() ? "no change" : "no change (runs out of memory)", &given});
  std::vector<std::vector<std::string>> lines{{"tried"}};
  for (const Step& step : steps) lines.push_back({step.name});
  for (const auto& [heading, column] : {std::pair{"paused", total},
                                        {"longest pause", GoalColumn(kMeasures.pause_max)},
                                        {"full", GoalColumn(kMeasures.full_collections)},
                                        {"evac. failed", GoalColumn(kMeasures.evacuation_failures)}}) {
    std::vector<std::string> cells{heading};
    for (const Step& step : steps) cells.push_back(column.readable(column.of(*step.run)));
    if (std::ranges::count(cells, cells.back()) == std::ssize(steps)) continue;
    for (std::size_t i = 0; i < cells.size(); ++i) lines[i].push_back(cells[i]);
  }
  return aligned(lines, 1);
}

std::string AdviceTrials::summary() const {
  if (obstacle_) return wrapped(fmt::format("The advice was not tried, because {}.", *obstacle_));
  if (!runs_) return "";
  std::string tried = wrapped(fmt::format("The advice was tried in {}{}. `gcsim tune` searches further.",
                                          counted(runs_->count(), "simulation"),
                                          useless_ == 0      ? ""
                                          : helpful_.empty() ? ". None of it helped, so it is left out"
                                                             : ", and what did not help is left out"));
  if (helpful_.empty()) return tried;
  // A run's own costs are named with its provenance.
  StudyInfo other;
  add_cost_source(other, runs_->scenario().costs.source());
  return table() + '\n' + tried + (expected_ ? "" : wrapped("The table is of the scenario. " + origin_of_times(other)));
}

std::vector<std::string> AdviceTrials::caveats() const {
  return runs_ && !obstacle_ ? runs_->scenario().caveats : std::vector<std::string>{};
}

}  // namespace gcsim
