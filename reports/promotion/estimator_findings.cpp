#include "reports/promotion/estimator_findings.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "reports/promotion/run_average.h"
#include "reports/tables/jdk_cases.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

struct EstimatorRuns {
  std::string_view estimator;
  std::vector<RunRow> runs;
};

std::string describe_estimator(const EstimatorRuns& each) {
  const SettingRuns runs{each.runs};
  const std::optional<double> full = runs.mean(kMeasures.full_collections);
  std::string text = fmt::format("{}, {}", each.estimator, full ? readable_number(*full) : "out of memory");
  if (runs.locked_in() > 0) text += fmt::format(" (locked in: {} of {} runs)", runs.locked_in(), each.runs.size());
  if (full && runs.out_of_memory() > 0) {
    text += fmt::format(" (without {} that ran out of memory)", counted(runs.out_of_memory(), "run"));
  }
  return text;
}

void add_estimators_on_one_jdk(std::vector<std::string>& paragraphs, const StudyInfo& study, RunRows runs) {
  std::map<CollectorKind, std::vector<EstimatorRuns>> collectors;
  std::map<std::pair<CollectorKind, std::string_view>, std::size_t> places;
  for (const RunRow& run : runs) {
    std::vector<EstimatorRuns>& estimators = collectors[run.collector()];
    const auto [place, is_new] = places.try_emplace({run.collector(), estimator_in(run)}, estimators.size());
    if (is_new) estimators.push_back({estimator_in(run)});
    estimators[place->second].runs.push_back(run);
  }
  for (const auto& [collector, estimators] : collectors) {
    if (estimators.size() < 2) continue;
    std::vector<std::string> items(estimators.size());
    std::ranges::transform(estimators, items.begin(), describe_estimator);
    paragraphs.push_back(fmt::format("Full collections in a mean run of {}{}: {}.", collector->title,
                                     on_its_jdk(study, runs.front()), shortened_list(items)));
  }
}

}  // namespace

std::string no_jvm_has_other_estimators() {
  return fmt::format("A run with an estimator other than {} is not what any real JVM does.", kHotSpotEstimator);
}

std::vector<std::string> estimators_in_runs(const StudyInfo& study, RunRows runs) {
  std::vector<std::string> paragraphs;
  for (const std::vector<RunRow>& of_jdk : runs_by_jdk(study, runs))
    add_estimators_on_one_jdk(paragraphs, study, of_jdk);
  paragraphs.push_back(no_jvm_has_other_estimators());
  return paragraphs;
}

std::optional<std::string> estimators_on_series(ScoreRows scores) {
  std::vector<std::string> items;
  for (const ScoreRow& row : scores) {
    if (row[kScores.estimator] == kHotSpotEstimator || !row.has(kScores.refusals)) continue;
    std::string& item = items.emplace_back(fmt::format("{} refuses {} ({} of them needlessly)", name_of_average(row),
                                                       row.get(kScores.refusals), row.get(kScores.needless_refusals)));
    if (const std::uint64_t fulls = row.get(kScores.ergonomics))
      item += fmt::format(", follows {} with a full one", fulls);
    if (const std::uint64_t failures = row.get(kScores.failures)) item += fmt::format(", lets {} fail", failures);
  }
  if (items.empty()) return std::nullopt;
  return fmt::format("Of the same young collections, {}.", shortened_list(items));
}

}  // namespace gcsim
