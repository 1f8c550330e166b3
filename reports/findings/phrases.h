#pragma once

// What the findings of every kind of study say alike.

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reports/tables/csv.h"

namespace gcsim {

using ByWeight = std::map<std::uint64_t, double>;

inline constexpr std::size_t kMostWeightsListed = 6;

// "a; b; and 3 more in the tables"
std::string listed(std::vector<std::string> items);

// "weights 3 to 47 and 50"
std::string name_weights(std::vector<std::uint64_t> weights);

// "72 at weight 10, 73 at 50 and 1 at 90". There is at least one. Of more than can be listed, it gives the range.
std::string by_weight(const ByWeight& values);

// A column of open_loop.csv, for HotSpot's estimator, at the weights where it has a value.
ByWeight scores_by_weight(std::span<const CsvRow> scores, std::string_view column);

std::vector<CsvRow> locked_runs(std::span<const CsvRow> runs);

// "from collection 18". There is at least one run.
std::string from_which_collection(std::span<const CsvRow> locked);

// "full, with 3 KB of 80 MB free". None if that is more than next to nothing, or is not known.
std::optional<std::string> as_full(const CsvRow& run, std::string_view free_column);

// It locked in with next to no room in the old generation, so the promotion average is not the first to blame.
bool is_locked_by_full_heap(const CsvRow& run);

// Follows a count of those among them that lock in: " In 2 of those, ..."; or nothing.
std::string those_with_full_heap(std::span<const CsvRow> runs);

// Follows "in run 3, " or the like.
std::string why_locked(const CsvRow& run);

// " It locked into full collections", from when and why; or nothing.
std::string lock_in_of(const CsvRow& run);

}  // namespace gcsim
