#include "reports/promotion/weight_findings.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "model/config/flag_table.h"
#include "reports/promotion/by_weight.h"
#include "reports/promotion/comparison_findings.h"
#include "reports/promotion/estimator_findings.h"
#include "reports/promotion/lock_in.h"
#include "reports/promotion/open_loop.h"
#include "reports/tables/jdk_cases.h"

namespace gcsim {
namespace {

// Empty if the weights could not be judged.
std::string weights_on(const RunRow& run, ScoreRows scores) {
  const ByWeight refusals = scores_by_weight(scores, kScores.refusals);
  if (refusals.empty() || scores.front().get(kScores.attempts) == 0) return "";
  std::string text = fmt::format(" On its promotions, under {}: young collections refused, {}",
                                 flag_of(run.collector()->promotion_weight).name, by_weight(refusals));
  const ByWeight ergonomics = scores_by_weight(scores, kScores.ergonomics);
  if (std::ranges::any_of(ergonomics, [](const auto& each) { return each.second > 0; })) {
    text += "; Ergonomics collections after a scavenge, " + by_weight(ergonomics);
  }
  const ByWeight failures = scores_by_weight(scores, kScores.failures);
  if (run.get(kMeasures.promotion_failures) > 0 && !failures.empty())
    text += "; failures let through, " + by_weight(failures);
  return text + '.';
}

AddedFindings findings_of_logs(const StudyInfo& study, RunRows runs, ScoreRows scores) {
  const bool is_asked_for = !study.estimators.empty() || !std::ranges::equal(study.weights, kUsualWeights);
  std::map<std::uint64_t, ScoreRows> scores_of;
  for (const ScoreRows rows : split_where_changes(scores, kScores.run)) scores_of[rows.front().get(kScores.run)] = rows;
  AddedFindings added;
  bool has_judged = false;
  for (const RunRow& run : runs) {
    if (run.collector()->promotion_policy == nullptr) continue;
    const bool is_healthy = run.get(kMeasures.full_collections) == 0 && run.get(kMeasures.promotion_failures) == 0;
    if (is_healthy && !is_asked_for) continue;
    const ScoreRows own = scores_of[run.run()];
    const std::string weights = weights_on(run, own);
    AddedFindings::OnRun& on_run = added.on_runs[run.run()];
    on_run = {lock_in_of(run), is_locked_by_full_heap(run),
              weights.empty() ? " No weight can be judged from it." : weights};
    if (weights.empty()) continue;
    has_judged = true;
    if (const auto others = estimators_on_series(own)) on_run.paragraphs.push_back(*others);
  }
  if (has_judged) {
    added.paragraphs.emplace_back(
        "Each weight is judged on the heap as the log shows it. A JVM that decided otherwise would have gone on with "
        "another heap: `gcsim fit` and `gcsim compare` follow that through.");
  }
  return added;
}

}  // namespace

AddedFindings weight_findings(const StudyInfo& study, RunRows runs, const std::filesystem::path& folder) {
  if (study.kind == StudyKind::log) return findings_of_logs(study, runs, StoredTable(kScores, folder).rows());
  AddedFindings added;
  if (study.kind == StudyKind::compare) {
    added.summary = findings_of_comparison(study, runs);
  } else if (runs.size() == 1) {
    added.on_runs[runs.front().run()].on_full_collections = lock_in_of(runs.front());
  } else {
    for (const std::vector<RunRow>& of_jdk : runs_by_jdk(study, runs)) {
      if (const auto lock_ins = lock_ins_among(study, of_jdk)) added.paragraphs.push_back(*lock_ins);
    }
  }
  if (!study.estimators.empty())
    std::ranges::move(estimators_in_runs(study, runs), std::back_inserter(added.paragraphs));
  if (!has_open_loop(study)) return added;
  if (const auto left_out = estimators_left_out(study)) added.paragraphs.push_back(*left_out);
  if (const StoredTable scores(kScores, folder); !scores.rows().empty()) {
    const ScoreRows first_series = split_where_changes(scores.rows(), kScores.run).front();
    std::ranges::move(findings_of_series(study, runs, first_series), std::back_inserter(added.paragraphs));
  }
  return added;
}

std::string with_accuracy_of_other_averages(const StudyInfo& study, const std::string& statement) {
  if (study.kind == StudyKind::log) {
    return statement +
           " Figures for other weights and estimators replay the logged promotions, and leave out that other decisions "
           "would have changed them.";
  }
  if (study.estimators.empty()) return statement;
  return "No real JVM has a promotion estimator other than hotspot: a run with another shows what a JVM so changed "
         "would do, and is checked against none. What follows holds for hotspot. " +
         statement;
}

}  // namespace gcsim
