#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "sim/logs/parse/g1_notes.h"

namespace gcsim {

// Reads what only G1 has in the logs of JDK 9 and later.
class G1UnifiedLines {
 public:
  // What follows "Pause Young" and the like: the cause, which any collector has, and around it G1's step and failure.
  void read_title(LogCursor& cursor, std::string_view title, LogEntry& part, LoggedRun& run);
  // Any other line with a number. Returns whether it adds to `part`.
  bool read_numbered(LogCursor cursor, LogEntry& part, LoggedRun& run);
  // Returns whether it is one of G1's.
  bool read_unnumbered(LogCursor cursor, LoggedRun& run);

 private:
  bool count_humongous_object(LogCursor cursor, LogEntry& part);

  G1Notes notes_;
  std::optional<std::uint64_t> counted_number_;  // The pause that these two are of.
  std::uint64_t objects_ = 0;
  std::uint64_t reclaimed_ = 0;
  std::uint64_t largest_ = 0;
};

}  // namespace gcsim
