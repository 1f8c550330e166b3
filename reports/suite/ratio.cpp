#include "reports/suite/ratio.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <vector>

#include <fmt/format.h>

namespace gcsim {
namespace {

// Each workload counts once, however many heaps and seeds it has: those are not independent of each other.
class WorkloadRatios {
 public:
  void add(const std::string& workload, std::span<const double> ratios) {
    std::vector<double>& own = ratios_[workload];
    own.insert(own.end(), ratios.begin(), ratios.end());
  }

  [[nodiscard]] Estimate geomean() const {
    std::vector<double> means;
    for (const auto& [workload, ratios] : ratios_) means.push_back(geometric_mean(ratios));
    return estimate_geometric_mean(means);
  }

 private:
  std::map<std::string, std::vector<double>> ratios_;
};

// Adds them to the totals, and returns the ratios of those that have one.
std::vector<double> take_pairs(Ratio& sum, std::span<const RunPair> pairs, const AnyMeasure& measure) {
  std::vector<double> ratios;
  for (const RunPair& pair : pairs) {
    const std::optional<double> own = pair.run.number(measure);
    const std::optional<double> other = pair.baseline.number(measure);
    if (!own || !other || !pair.run.completed() || !pair.baseline.completed()) continue;
    ++sum.pairs;
    sum.total += *own;
    sum.baseline_total += *other;
    if (*own > 0 && *other > 0) {
      ratios.push_back(*own / *other);
    } else {
      ++sum.pairs_with_zero;
    }
  }
  return ratios;
}

}  // namespace

Ratio ratio_of(std::span<const SuiteCase> cases, const AnyMeasure& measure) {
  Ratio result;
  WorkloadRatios workloads;
  for (const SuiteCase& each : cases) {
    const std::vector<double> ratios = take_pairs(result, each.pairs, measure);
    if (ratios.empty()) continue;
    workloads.add(each.workload, ratios);
    const CaseRatio here{&each, geometric_mean(ratios)};
    if (!result.least || here.ratio < result.least->ratio) result.least = here;
    if (!result.greatest || here.ratio > result.greatest->ratio) result.greatest = here;
  }
  result.geomean = workloads.geomean();
  return result;
}

Estimate pauses_where(const SuiteSetting& setting, std::string SuiteCase::*member, const std::string& value) {
  std::vector<SuiteCase> cases;
  std::ranges::copy_if(setting.cases, std::back_inserter(cases),
                       [&](const SuiteCase& each) { return each.*member == value; });
  return ratio_of(cases, kMeasures.pause_total).geomean;
}

std::string readable_change(double ratio) {
  const double percent = std::round(100 * (ratio - 1));
  if (percent >= 1000) return fmt::format("x{:.0f}", ratio);
  return percent == 0 ? "0%" : fmt::format("{:+.0f}%", percent);
}

}  // namespace gcsim
