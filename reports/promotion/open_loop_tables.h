#pragma once

// The tables of the open loop, which gives one run's promotions to other averages.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "reports/promotion/open_loop_score.h"
#include "reports/tables/stored_table.h"

namespace gcsim {

// One of the averages that a series is given to.
struct CandidateAverage {
  Flags flags;
  std::string estimator;
  std::optional<unsigned> weight;  // If the estimator reads it.
};

struct FollowingAverage {
  GCStats stats;
  PolicyDecisions decisions;
};

struct AveragesAtAttempt {
  std::uint64_t run;
  const CandidateAverage& candidate;
  const SeriesPoint* point;
  FollowingAverage gc_stats;
  FollowingAverage cms_gc_stats;
};

struct CandidateScore : OpenLoopScore {
  std::uint64_t run;
  const CandidateAverage& candidate;
};

inline constexpr std::string_view kAboutWeight =
    "`AdaptiveSizePolicyWeight` for `GCStats`, and `CMSExpAvgFactor` for `CMSGCStats`. Empty if the estimator reads "
    "none.";
inline constexpr std::string_view kAboutEstimator = "As in `runs.csv`: HotSpot's, and then each other of the study.";
inline constexpr auto kEstimatorOfCandidate = [](const auto& row) { return std::string_view(row.candidate.estimator); };

class AveragesTable : public Table<AveragesAtAttempt> {
  using Row = AveragesAtAttempt;

  struct OfAverage {
    Of<bool> refuses, ergonomics;
    Of<Bytes> average, deviation, padded_average;
  };

  template <FollowingAverage Row::*Average>
  OfAverage add_average(const std::string& prefix, const std::string& class_name);

  static constexpr auto kSample = [](const Row& r) {
    return r.point->attempt.sample ? std::optional{RealBytes{*r.point->attempt.sample}} : std::nullopt;
  };
  static constexpr auto kErgonomics = [](const Row& r) {
    return only_if(r.point->old_free_after.has_value(), r.point->full_followed);
  };

 public:
  AveragesTable();

  // clang-format off
  Count run = add("run", kMember<&Row::run>,
      "The run whose series it is.");
  Count gc = add("gc", [](const Row& r) { return r.point->gc; },
      "Its collection.");
  Of<unsigned> weight = add("weight", [](const Row& r) { return r.candidate.weight; }, kAboutWeight);
  Of<std::string_view> estimator = add("estimator", kEstimatorOfCandidate, kAboutEstimator);
  Of<RealBytes> promoted = add("promoted", kSample,
      "The sample, as a 32-bit float. Empty if the collector took none.");
  Of<bool> refused = add("refused", [](const Row& r) { return r.point->attempt.refused; },
      "1 if that run refused the collection.");
  Of<bool> promotion_failed = add("promotion_failed", [](const Row& r) { return r.point->failed; },
      "1 if it failed in that run.");
  Of<Bytes> old_room = add("old_room", [](const Row& r) { return r.point->attempt.old_room; },
      "In the old generation, at the decision.");
  Of<Bytes> young_used = add("young_used", [](const Row& r) { return r.point->attempt.young_used; },
      "Eden and from-space, at the decision.");
  Of<Bytes> old_free_after = add("old_free_after", [](const Row& r) { return r.point->old_free_after; },
      "Under Parallel, what a scavenge that succeeded left free in the old generation, if its JDK then asks again.");
  Of<bool> ergonomics = add("ergonomics", kErgonomics,
      "1 if an `Ergonomics` full collection then followed in that run.");
  OfAverage gc_stats = add_average<&Row::gc_stats>("gcstats_", "GCStats");
  OfAverage cms_gc_stats = add_average<&Row::cms_gc_stats>("cmsgcstats_", "CMSGCStats");
  // clang-format on
};

class ScoresTable : public Table<CandidateScore> {
  using Row = CandidateScore;

  static constexpr auto kMeanError = [](const Row& r) {
    return r.mean_error ? std::optional{RealBytes{*r.mean_error}} : std::nullopt;
  };

 public:
  ScoresTable();

  // clang-format off
  Count run = add("run", kMember<&Row::run>,
      "The run whose series it is.");
  Of<unsigned> weight = add("weight", [](const Row& r) { return r.candidate.weight; }, kAboutWeight);
  Of<std::string_view> estimator = add("estimator", kEstimatorOfCandidate, kAboutEstimator);
  Count attempts = add("attempts", kMember<&Row::attempts>,
      "Young collections that the run attempted.");
  Of<RealBytes> mean_error = add("mean_error", kMeanError,
      "How far the average was from the next sample.");
  Count lag = add("lag_collections", kMember<&Row::lag>,
      "Samples that it took to catch up after the largest change. Empty if it never did.");
  Count refusals = add("refusals", kMember<&Row::refusals>,
      "Attempts that it would have refused.");
  Count first_refusal = add("first_refusal_gc", kMember<&Row::first_refusal>,
      "The first of them.");
  Count needless_refusals = add("needless_refusals", kMember<&Row::needless_refusals>,
      "Those of them that ran and succeeded.");
  Count missed_refusals = add("missed_refusals", kMember<&Row::missed_refusals>,
      "Attempts that the run refused, and that it would have allowed.");
  Count failures = add("failures", kMember<&Row::failures>,
      "Attempts that failed, and that it would have allowed.");
  Count ergonomics = add("ergonomics", kMember<&Row::ergonomics>,
      "Parallel's scavenges that it would have followed with a full collection.");
  Count needless_ergonomics = add("needless_ergonomics", kMember<&Row::needless_ergonomics>,
      "Those of them that the run did not.");
  Count missed_ergonomics = add("missed_ergonomics", kMember<&Row::missed_ergonomics>,
      "Scavenges that the run followed with one, and it would not have.");
  // clang-format on
};

extern const AveragesTable kAverages;
extern const ScoresTable kScores;

using ScoreRow = StoredRow<CandidateScore>;
using ScoreRows = std::span<const ScoreRow>;

// "weight 10" for HotSpot's estimator, and for another its name too.
std::string name_of_average(const CandidateAverage& candidate);
std::string name_of_average(const ScoreRow& row);

}  // namespace gcsim
