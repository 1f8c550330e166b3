#include "reports/promotion/open_loop.h"

#include <algorithm>

#include "model/config/estimator_flags.h"
#include "model/jvm/hotspot_collectors.h"
#include "reports/promotion/open_loop_tables.h"
#include "reports/promotion/run_average.h"
#include "reports/promotion/weight_cases.h"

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

// All have the padding of the series' run.
std::vector<CandidateAverage> candidates(const StudyInfo& study, const RunRow& run) {
  std::vector<std::string> names = study.estimators;
  names.emplace(names.begin(), kHotSpotEstimator);
  std::vector<CandidateAverage> all;
  for (const std::string& name : names) {
    Flags flags = weight_and_padding_of(run);
    choose_estimator(flags, name);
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

void write_open_loop(const StudyInfo& study, RunRows runs, const std::filesystem::path& folder,
                     const TextSink& averages, const TextSink& scores) {
  averages(kAverages.info().header());
  std::string text = kScores.info().header();
  CsvBookmark bookmark;
  for (const RunRow& run : series_runs(study, runs)) {
    const PromotionSeries series = read_series(run, folder, bookmark);
    // Counts of 0 would read as a verdict on a log that allows none.
    if ((series.points.empty() || series.lacks_history) && study.kind == StudyKind::log) continue;
    for (const CandidateAverage& candidate : candidates(study, run)) {
      write_averages(series, candidate, averages);
      kScores.append_row(text, "",
                         {score_average(series, promotion_average(candidate.flags, kSerial)), series.run, candidate});
    }
  }
  scores(text);
}

}  // namespace gcsim
