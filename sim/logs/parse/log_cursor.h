#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "sim/logs/base/logged_run.h"

namespace gcsim {

// Larger figures are damage, and would overflow when they are added up.
inline constexpr Bytes kLargestLoggedSize = 4096 * kGiB;

inline bool contains(std::string_view line, std::string_view part) { return line.find(part) != std::string_view::npos; }

// Reads a line from left to right. Whatever fails leaves the position as it was.
class LogCursor {
 public:
  explicit LogCursor(std::string_view text) : rest_(text) {}

  [[nodiscard]] std::string_view rest() const { return rest_; }
  [[nodiscard]] bool at_end() const { return rest_.empty(); }
  // Most words that are tried differ at once, which a call of memcmp would be slow to find.
  [[nodiscard]] bool at(std::string_view word) const {
    if (word.size() > rest_.size()) return false;
    for (std::size_t i = 0; i < word.size(); ++i) {
      if (rest_[i] != word[i]) return false;
    }
    return true;
  }
  // What stands around a message may go on after it, as a CSV file's quotes do.
  [[nodiscard]] bool at_end_of_message() const;
  void skip(std::size_t count) { rest_.remove_prefix(count); }

  bool take(std::string_view word) {
    if (!at(word)) return false;
    skip(word.size());
    return true;
  }
  void skip_blanks() {
    while (take(" ")) {
    }
  }
  // Moves to just after the word, if it comes soon. Looking to the line's end each time would take quadratic time.
  bool skip_past(std::string_view word);

  std::optional<std::uint64_t> whole();
  // With a decimal point, a decimal comma or neither.
  std::optional<Duration> time(Duration unit = std::chrono::seconds{1});
  std::optional<float> real();
  // 2016-04-14T22:30:09.108+0200, as the time since 1970.
  std::optional<Duration> date();
  // 123K(456K)
  std::optional<Occupancy> occupancy();
  // 123K->45K(678K). Later JDKs also give the capacity before.
  std::optional<OccupancyChange> change();
  // (Allocation Failure), with any blanks before it.
  std::optional<GcCause> cause();
  // 123K, 4M or 5G.
  std::optional<Bytes> size();
  // 0.0B, 3758.6K or 10.0G.
  std::optional<Bytes> rounded_size();
  // 17.0.18, 25 or 1.8.0_472.
  std::optional<JdkRange> version();

 private:
  std::string_view rest_;
};

}  // namespace gcsim
