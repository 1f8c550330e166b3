#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "model/config/estimator_flags.h"
#include "model/jvm/hotspot_collectors.h"
#include "reports/promotion/promotion_series.h"
#include "reports/tables/derived_tables.h"
#include "reports/tables/runs_view.h"
#include "reports/tables/table_names.h"

namespace gcsim {
namespace {

// One of the averages that a series is given to.
struct Candidate {
  Flags flags;
  std::string estimator;
  std::optional<unsigned> weight;  // If the estimator reads it.
};

struct Follower {
  GCStats stats;
  PolicyDecisions answers;
};

struct AveragesRow {
  std::uint64_t run;
  const Candidate& candidate;
  SeriesPoint point;
  Follower gc_stats;
  Follower cms_gc_stats;
};

struct ScoreRow : OpenLoopScore {
  std::uint64_t run;
  const Candidate& candidate;
};

template <class Row>
void add_candidate(Table<Row>& t) {
  t.add(
      "weight", [](const Row& r) { return r.candidate.weight; },
      "`AdaptiveSizePolicyWeight` for `GCStats`, and `CMSExpAvgFactor` for `CMSGCStats`. Empty if the estimator reads "
      "none.");
  t.add(
      "estimator", [](const Row& r) -> std::string_view { return r.candidate.estimator; },
      "As in `runs.csv`: HotSpot's, and then each other of the study.");
}

Table<AveragesRow> averages_table() {
  using R = AveragesRow;
  Table<R> t(kAveragesFile,
             "The open loop of `compare` and `log`: a row for each estimator, weight and young collection that one run "
             "attempted. Both averages are given that run's samples, and their decisions change nothing.");
  t.add("run", &R::run, "The run whose series it is.");
  t.add(
      "gc", [](const R& r) { return r.point.gc; }, "Its collection.");
  add_candidate(t);
  t.add(
      "promoted",
      [](const R& r) {
        return only_if(r.point.attempt.sample.has_value(), RealBytes{r.point.attempt.sample.value_or(0)});
      },
      "The sample, as a 32-bit float. Empty if the collector took none.");
  t.add(
      "refused", [](const R& r) { return r.point.attempt.refused; }, "1 if that run refused the collection.");
  t.add(
      "promotion_failed", [](const R& r) { return r.point.failed; }, "1 if it failed in that run.");
  t.add(
      "old_room", [](const R& r) { return r.point.attempt.old_room; }, "In the old generation, at the decision.");
  t.add(
      "young_used", [](const R& r) { return r.point.attempt.young_used; }, "Eden and from-space, at the decision.");
  t.add(
      "old_free_after", [](const R& r) { return r.point.old_free_after; },
      "Under Parallel, what a scavenge that succeeded left free in the old generation, if its JDK then asks again.");
  t.add(
      "ergonomics", [](const R& r) { return only_if(r.point.old_free_after.has_value(), r.point.full_followed); },
      "1 if an `Ergonomics` full collection then followed in that run.");
  for (const auto follower : {&R::gc_stats, &R::cms_gc_stats}) {
    const std::string prefix = follower == &R::gc_stats ? "gcstats_" : "cmsgcstats_";
    const std::string_view name = follower == &R::gc_stats ? "GCStats" : "CMSGCStats";
    t.add(
        prefix + "refuses", [follower](const R& r) { return (r.*follower).answers.refuses; },
        fmt::format("1 if `{}` would have refused the collection.", name));
    t.add(
        prefix + "ergonomics",
        [follower](const R& r) {
          return only_if(r.point.old_free_after.has_value(), (r.*follower).answers.calls_for_full);
        },
        "1 if it would have followed the scavenge with a full collection.");
    t.add(
        prefix + "avg", [follower](const R& r) { return (r.*follower).stats.average_promoted_in_bytes(); },
        "Its average after the sample.");
    t.add(
        prefix + "deviation", [follower](const R& r) { return (r.*follower).stats.deviation_in_bytes(); },
        "Its deviation.");
    t.add(
        prefix + "padded_avg",
        [follower](const R& r) { return (r.*follower).stats.padded_average_promoted_in_bytes(); },
        "Its padded average.");
  }
  return t;
}

Table<ScoreRow> scores_table() {
  using R = ScoreRow;
  Table<R> t(kOpenLoopFile,
             "A row for each series, estimator and weight of `averages.csv`. It holds for both averages.");
  t.add("run", &R::run, "The run whose series it is.");
  add_candidate(t);
  t.add("attempts", &R::attempts, "Young collections that the run attempted.");
  t.add(
      "mean_error", [](const R& r) { return only_if(r.mean_error.has_value(), RealBytes{r.mean_error.value_or(0)}); },
      "How far the average was from the next sample.");
  t.add("lag_collections", &R::lag,
        "Samples that it took to catch up after the largest change. Empty if it never did.");
  t.add("refusals", &R::refusals, "Attempts that it would have refused.");
  t.add("first_refusal_gc", &R::first_refusal, "The first of them.");
  t.add("needless_refusals", &R::needless_refusals, "Those of them that ran and succeeded.");
  t.add("missed_refusals", &R::missed_refusals, "Attempts that the run refused, and that it would have allowed.");
  t.add("failures", &R::failures, "Attempts that failed, and that it would have allowed.");
  t.add("ergonomics", &R::ergonomics, "Parallel's scavenges that it would have followed with a full collection.");
  t.add("needless_ergonomics", &R::needless_ergonomics, "Those of them that the run did not.");
  t.add("missed_ergonomics", &R::missed_ergonomics, "Scavenges that the run followed with one, and it would not have.");
  return t;
}

// A refused collection does not show what it would have promoted, so a comparison takes the run that refused fewest.
std::vector<CsvRow> series_runs(const StudyInfo& study, const CsvTable& runs) {
  if (study.kind != StudyKind::compare) return {runs.rows().begin(), runs.rows().end()};
  const std::vector<SettingRuns> weights = telling_settings(study, settings_in(runs)).front();
  const auto forced = [](const SettingRuns& setting) { return setting.first().whole("forced_full_collections"); };
  return {std::ranges::min(weights, {}, forced).first()};
}

// All have the padding of the series' run.
std::vector<Candidate> candidates(const StudyInfo& study, const CsvRow& run) {
  std::vector<std::string> names = study.estimators;
  names.emplace(names.begin(), kHotSpotEstimator);
  std::vector<Candidate> all;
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

void write_averages(const Table<AveragesRow>& table, const PromotionSeries& series, const Candidate& candidate,
                    const TextSink& sink) {
  AveragesRow row{series.run,
                  candidate,
                  {},
                  {promotion_average(candidate.flags, kSerial)},
                  {promotion_average(candidate.flags, kCms)}};
  std::string text;
  for (const SeriesPoint& point : series.points) {
    row.point = point;
    for (Follower* const follower : {&row.gc_stats, &row.cms_gc_stats}) {
      point.take_earlier_samples(follower->stats);
      follower->answers = replay_policy(series.collector, follower->stats, point.questions());
    }
    table.append_row(text, "", row);
    if (text.size() >= kMiB.count) sink(std::exchange(text, {}));
  }
  sink(text);
}

}  // namespace

TableInfo averages_table_info() { return averages_table().info(); }
TableInfo open_loop_table_info() { return scores_table().info(); }

void write_open_loop(const StudyInfo& study, const CsvTable& runs, const std::filesystem::path& collections,
                     const TextSink& averages, const TextSink& scores) {
  const Table<AveragesRow> averages_columns = averages_table();
  const Table<ScoreRow> score_columns = scores_table();
  averages(averages_columns.info().header());
  std::string text = score_columns.info().header();
  CsvTable::Bookmark bookmark;
  for (const CsvRow& run : series_runs(study, runs)) {
    const PromotionSeries series = read_series(run, collections, bookmark);
    // Counts of 0 would read as a verdict on a log that allows none.
    if ((series.points.empty() || series.lacks_history) && study.kind == StudyKind::log) continue;
    for (const Candidate& candidate : candidates(study, run)) {
      write_averages(averages_columns, series, candidate, averages);
      score_columns.append_row(
          text, "", {score_average(series, promotion_average(candidate.flags, kSerial)), series.run, candidate});
    }
  }
  scores(text);
}

}  // namespace gcsim
