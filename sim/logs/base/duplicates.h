#pragma once

// A part of a log can be there twice: in a file and in its archive, or in two copies made at different times.

#include <cstddef>
#include <map>
#include <span>
#include <tuple>
#include <vector>

#include "sim/logs/base/log_entry.h"

namespace gcsim {

// Finds where else each segment's first whole pause stands.
class DuplicateFinder {
 public:
  struct Occurrence {
    std::size_t jvm = 0;
    std::size_t entry = 0;
  };

  explicit DuplicateFinder(std::span<const LogSegment> segments);

  // Takes note of a JVM's entries, from the given one on.
  void index(const LogEntries& entries, Occurrence from);
  [[nodiscard]] std::span<const Occurrence> occurrences_of(const LogSegment& segment) const;

 private:
  using Key = std::tuple<std::optional<std::uint64_t>, Duration, Duration>;

  static Key key_of(const LogEntry& entry);

  std::map<Key, std::vector<Occurrence>> occurrences_;
};

// Whether a stamped pause of JDK 6 to 8 is among the latest entries, as when a gatherer sends some lines again.
bool repeats_a_recent_pause(const LogEntries& entries, const LogEntry& pause);

// If `copy` agrees with `entries` from about `place` on, as far as both go, leaves in it only what is new. Two runs of
// a simulation can begin alike.
bool take_out_repeated(LogEntries& entries, std::size_t place, LogEntries& copy);

}  // namespace gcsim
