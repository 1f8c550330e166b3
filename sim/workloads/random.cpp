#include "sim/workloads/random.h"

#include <algorithm>
#include <numeric>

namespace gcsim {

// Every column is filled to the height 1: with its own weight, and then from one that has too much.
WeightedChoice::WeightedChoice(std::span<const double> weights) : columns_(weights.size()) {
  const double mean = std::accumulate(weights.begin(), weights.end(), 0.0) / static_cast<double>(weights.size());
  std::vector<double> heights;
  std::vector<std::size_t> low;
  std::vector<std::size_t> high;
  for (std::size_t index = 0; index < weights.size(); ++index) {
    columns_[index].alias = index;
    heights.push_back(weights[index] / mean);
    (heights.back() < 1 ? low : high).push_back(index);
  }
  while (!low.empty() && !high.empty()) {
    const std::size_t taker = low.back();
    const std::size_t giver = high.back();
    low.pop_back();
    columns_[taker] = {.threshold = static_cast<std::uint64_t>(std::max(heights[taker], 0.0) * 0x1p64), .alias = giver};
    heights[giver] -= 1 - heights[taker];
    if (heights[giver] < 1) {
      high.pop_back();
      low.push_back(giver);
    }
  }
}

}  // namespace gcsim
