#include "reports/promotion/by_weight.h"

#include <algorithm>

#include <fmt/format.h>

#include "reports/promotion/weight_cases.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

std::string spell_weight(std::uint64_t weight) {
  return weight == kEachDefault ? std::string(kDefaultWeightLabel) : fmt::to_string(weight);
}

}  // namespace

std::string name_weights(std::vector<std::uint64_t> weights) {
  if (weights == std::vector{kEachDefault}) return "the default weight";
  std::ranges::sort(weights);
  std::vector<std::string> items;
  for (std::size_t first = 0, last = 0; first < weights.size(); first = ++last) {
    while (last + 1 < weights.size() && weights[last + 1] == weights[last] + 1) ++last;
    if (last == first + 1) last = first;
    items.push_back(last == first ? spell_weight(weights[first])
                                  : fmt::format("{} to {}", weights[first], weights[last]));
  }
  return fmt::format("weight{} {}", weights.size() == 1 ? "" : "s", readable_list(items));
}

std::string by_weight(const ByWeight& values) {
  const auto [least, most] = std::ranges::minmax_element(values, {}, &ByWeight::value_type::second);
  if (values.size() > 1 && least->second == most->second) return readable_number(least->second) + " at every weight";
  if (values.size() > kMostWeightsListed) {
    return fmt::format("from {} at weight {} to {} at {}", readable_number(least->second), spell_weight(least->first),
                       readable_number(most->second), spell_weight(most->first));
  }
  std::vector<std::string> items;
  for (const auto& [weight, value] : values) {
    items.push_back(
        fmt::format("{} at {}{}", readable_number(value), items.empty() ? "weight " : "", spell_weight(weight)));
  }
  return readable_list(items);
}

ByWeight scores_by_weight(ScoreRows scores, Column<CandidateScore, std::uint64_t> column) {
  ByWeight values;
  for (const ScoreRow& row : scores) {
    const std::optional<double> value = row.number(column);
    if (value && row[kScores.estimator] == kHotSpotEstimator) values[row.get(kScores.weight)] = *value;
  }
  return values;
}

}  // namespace gcsim
