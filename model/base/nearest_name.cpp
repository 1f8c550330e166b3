#include "model/base/nearest_name.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include <absl/strings/ascii.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace gcsim {
namespace {

// Letters to insert, delete or replace, whatever their case; or `enough`, as soon as it is sure to take that many.
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t enough) {
  if (a.size() >= b.size() + enough || b.size() >= a.size() + enough) return enough;
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (absl::ascii_tolower(letter) == absl::ascii_tolower(b[i - 1]) ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
    if (std::ranges::min(row) >= enough) return enough;
  }
  return row.back();
}

}  // namespace

std::string suggest_name(std::string_view given, std::span<const std::string_view> known) {
  constexpr std::size_t kLongestName = 100;
  constexpr std::size_t kMostListed = 24;
  given = given.substr(0, kLongestName);
  std::string_view nearest;
  std::size_t least = std::max<std::size_t>(2, given.size() / 3) + 1;
  for (const std::string_view name : known) {
    if (const std::size_t distance = edit_distance(given, name, least); distance < std::min(least, name.size())) {
      least = distance;
      nearest = name;
    }
  }
  if (!nearest.empty()) return fmt::format("; did you mean {}?", nearest);
  if (known.empty() || known.size() > kMostListed) return {};
  return fmt::format("; expected one of {}", fmt::join(known, ", "));
}

}  // namespace gcsim
