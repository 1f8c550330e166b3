#include "reports/promotion/open_loop_tables.h"

#include <fmt/format.h>

#include "reports/promotion/open_loop.h"

namespace gcsim {
namespace {

std::string name_of_average(std::string_view estimator, std::optional<unsigned> weight) {
  if (estimator == kHotSpotEstimator) return fmt::format("weight {}", weight.value_or(0));
  return weight ? fmt::format("{} at weight {}", estimator, *weight) : std::string(estimator);
}

}  // namespace

template <FollowingAverage AveragesAtAttempt::*Average>
AveragesTable::OfAverage AveragesTable::add_average(const std::string& prefix, const std::string& class_name) {
  const auto refuses = [](const Row& r) { return (r.*Average).decisions.refuses; };
  const auto follows = [](const Row& r) {
    return only_if(r.point->old_free_after.has_value(), (r.*Average).decisions.calls_for_full);
  };
  const auto average = [](const Row& r) { return (r.*Average).stats.average_promoted_in_bytes(); };
  const auto deviation = [](const Row& r) { return (r.*Average).stats.deviation_in_bytes(); };
  const auto padded = [](const Row& r) { return (r.*Average).stats.padded_average_promoted_in_bytes(); };
  return {add(prefix + "refuses", refuses, "1 if `" + class_name + "` would have refused the collection."),
          add(prefix + "ergonomics", follows, "1 if it would have followed the scavenge with a full collection."),
          add(prefix + "avg", average, "Its average after the sample."),
          add(prefix + "deviation", deviation, "Its deviation."),
          add(prefix + "padded_avg", padded, "Its padded average.")};
}

AveragesTable::AveragesTable()
    : Table(kAveragesFile,
            "The open loop of `compare` and `log`: a row for each estimator, weight and young collection that one run "
            "attempted. Both averages are given that run's samples, and their decisions change nothing.") {}

ScoresTable::ScoresTable()
    : Table(kOpenLoopFile,
            "A row for each series, estimator and weight of `averages.csv`. It holds for both averages.") {}

const AveragesTable kAverages;
const ScoresTable kScores;

std::string name_of_average(const CandidateAverage& candidate) {
  return name_of_average(candidate.estimator, candidate.weight);
}

std::string name_of_average(const ScoreRow& row) {
  return name_of_average(row.get(kScores.estimator), row[kScores.weight]);
}

}  // namespace gcsim
