#include "sim/logs/parse/young_details.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>

namespace gcsim {

bool read_young_detail(LogCursor& cursor, Rare<YoungDetails>& details, LoggedRun& run) {
  const auto number_after = [&](std::string_view label) {
    if (!cursor.skip_past(label)) return std::optional<std::uint64_t>{};
    cursor.skip_blanks();
    return cursor.whole();
  };
  if (cursor.take("Desired survivor size ")) {
    const std::optional<std::uint64_t> threshold = number_after("new threshold");
    if (!cursor.skip_past("(max ")) return true;
    details.edit().tenuring_threshold = threshold;
    cursor.take("threshold ");
    const std::optional<std::uint64_t> most = cursor.whole();
    if (cursor.at(")")) run.max_tenuring_threshold = most;
  } else if (cursor.take("- age ")) {
    const std::uint64_t age = number_after("").value_or(0);
    const std::optional<std::uint64_t> size = number_after(":");
    if (!size || !cursor.at(" bytes") || age == 0 || age > kMaxAge) return true;
    details.edit().ages.resize(std::max(details->ages.size(), age + 1));
    details.edit().ages[age] = Bytes{*size};
  } else if (cursor.take("survived: ")) {
    const std::optional<std::uint64_t> promoted = number_after("promoted:");
    if (promoted && cursor.at(" ")) details.edit().promoted = Bytes{*promoted};
  } else if (cursor.take("avg_promoted_padded_avg: ")) {
    details.edit().promoted_padded_avg = cursor.real();
    if (cursor.skip_past("avg_pretenured_padded_avg: "))
      details.edit().pretenured_padded_avg = cursor.real().value_or(0);
  } else {
    return false;
  }
  return true;
}

}  // namespace gcsim
