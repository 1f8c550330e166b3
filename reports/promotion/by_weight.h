#pragma once

// Figures for each weight, in words.

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "reports/promotion/open_loop_tables.h"

namespace gcsim {

using ByWeight = std::map<std::uint64_t, double>;

// Stands for each collector's own default, and is too great to continue a range of weights.
inline constexpr std::uint64_t kEachDefault = 1000;

inline constexpr std::size_t kMostWeightsListed = 6;

// "weights 3 to 47 and 50"
std::string name_weights(std::vector<std::uint64_t> weights);

// "72 at weight 10, 73 at 50 and 1 at 90". There is at least one. Of more than can be listed, it gives the range.
std::string by_weight(const ByWeight& values);

// A column of open_loop.csv, for HotSpot's estimator, at the weights where it has a value.
ByWeight scores_by_weight(ScoreRows scores, Column<CandidateScore, std::uint64_t> column);

}  // namespace gcsim
