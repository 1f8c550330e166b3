#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "sim/logs/log_text.h"
#include "sim/logs/piece_builder.h"

namespace gcsim {

// Reads the logs of JDK 9 and later, where the lines of one collection share a number: GC(12).
//
// Under Serial and CMS, a young step and the full one after it have a number each, and only one of the two has the
// generations' sizes: in JDK 11 the young one, which encloses the other, and in JDK 17 the full one.
class UnifiedReader {
 public:
  explicit UnifiedReader(PieceBuilder& builder) : builder_(builder) {}

  // Returns whether the line is in this format.
  bool read(std::string_view line);
  void finish();

 private:
  struct Entry {
    std::uint64_t number = 0;
    LoggedPause pause;
    bool begun = false;
    bool promotion_failed = false;
    bool concurrent_mode_failure = false;
    OccupancyChange heap;  // In whole megabytes.
    std::optional<OccupancyChange> young, old;
    YoungDetails details;
  };

  void read_message(LogCursor cursor);
  void read_numbered(LogCursor cursor, std::uint64_t number);
  void read_pause(LogCursor cursor, Entry& entry);
  void end_young(Entry young);
  void end_full(Entry full);
  void add_young_then_full(Entry& young, const Entry& full, const OccupancyChange& young_sizes,
                           const OccupancyChange& old_sizes);
  Entry& entry_of(std::uint64_t number);

  PieceBuilder& builder_;
  Stamp stamp_;
  std::vector<Entry> open_;
  std::optional<Entry> sizeless_;  // It has ended, and the other half of its pause may bring the sizes.
  std::optional<std::uint64_t> last_collection_;
  bool promotion_failed_ = false;
  bool in_remark_ = false;
};

}  // namespace gcsim
