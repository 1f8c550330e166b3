#include "reports/promotion/open_loop.h"

#include <algorithm>

#include "model/config/estimator_flags.h"
#include "model/jvm/hotspot_collectors.h"
#include "reports/promotion/run_average.h"
#include "reports/promotion/weight_cases.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

// A refused collection does not show what it would have promoted, so a comparison takes the run that refused fewest.
std::vector<RunRow> series_runs(const StudyInfo& study, RunRows runs) {
  if (study.kind != StudyKind::compare) return {runs.begin(), runs.end()};
  const std::vector<RunRow> averaged = runs_with_average(runs);
  if (averaged.empty()) return {};
  const std::vector<SettingRuns> weights = most_affected_cases(study, settings_in(averaged)).front();
  const auto forced = [](const SettingRuns& setting) { return setting.first().get(kMeasures.forced_full_collections); };
  return {std::ranges::min(weights, {}, forced).first()};
}

void write_averages(const PromotionSeries& series, const CandidateAverage& candidate, const TextSink& sink) {
  AveragesAtAttempt row{series.run,
                        candidate,
                        {},
                        {promotion_average(candidate.flags, kSerial)},
                        {promotion_average(candidate.flags, kCms)}};
  std::string text;
  for (const SeriesPoint& point : series.points) {
    row.point = &point;
    for (FollowingAverage* const follower : {&row.gc_stats, &row.cms_gc_stats}) {
      point.take_earlier_samples(follower->stats);
      follower->decisions = replay_policy(series.collector, follower->stats, point.inputs());
    }
    kAverages.append_row(text, "", row);
    if (text.size() < kMiB.count) continue;
    sink(text);
    text.clear();
  }
  sink(text);
}

}  // namespace

std::vector<CandidateAverage> candidate_averages(const StudyInfo& study, const Flags& of_run) {
  std::vector<std::string> names = study.estimators;
  names.emplace(names.begin(), kHotSpotEstimator);
  std::vector<CandidateAverage> all;
  for (const std::string& name : names) {
    Flags flags = of_run;
    choose_estimator(flags, name);
    if (estimator_of(flags).takes_outcomes) continue;
    if (!estimator_of(flags).reads(kWeight.name)) {
      all.push_back({flags, name});
      continue;
    }
    for (const unsigned weight : study.weights) {
      flags.adaptive_size_policy_weight = flags.cms_exp_avg_factor = weight;
      all.push_back({flags, name, weight});
    }
  }
  return all;
}

std::optional<std::string> estimators_left_out(const StudyInfo& study) {
  std::vector<std::string> names;
  for (const EstimatorSpec& spec : estimators()) {
    const auto spells_it = [&](const std::string& spelling) {
      return (spelling + ' ').starts_with(std::string(spec.name) + ' ');
    };
    if (spec.takes_outcomes && std::ranges::any_of(study.estimators, spells_it)) names.emplace_back(spec.name);
  }
  if (names.empty()) return std::nullopt;
  return "A promotion series says too little to judge " + readable_list(names) + ", so the open loop leaves that out.";
}

void write_open_loop(const StudyInfo& study, RunRows runs, const std::filesystem::path& folder,
                     const TextSink& averages, const TextSink& scores) {
  if (averages) averages(kAverages.info().header());
  std::string text = kScores.info().header();
  CsvBookmark bookmark;
  for (const RunRow& run : series_runs(study, runs)) {
    const PromotionSeries series = read_series(run, folder, bookmark);
    if (is_left_out(series, study)) continue;
    const std::vector<CandidateAverage> candidates = candidate_averages(study, weight_and_padding_of(run));
    std::vector<GCStats> fresh;
    for (const CandidateAverage& candidate : candidates) {
      if (averages) write_averages(series, candidate, averages);
      fresh.push_back(promotion_average(candidate.flags, kSerial));
    }
    const std::vector<OpenLoopScore> all = score_averages(series, std::move(fresh));
    for (std::size_t i = 0; i < all.size(); ++i) kScores.append_row(text, "", {all[i], series.run, candidates[i]});
  }
  scores(text);
}

}  // namespace gcsim
