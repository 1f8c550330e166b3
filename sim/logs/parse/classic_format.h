#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sim/logs/parse/g1_notes.h"
#include "sim/logs/parse/log_cursor.h"
#include "sim/logs/parse/segment_builder.h"

namespace gcsim {

// Reads the logs of JDK 6 to 8.
//
// Several threads write such a log, so its brackets need not nest and its lines break anywhere. But the figures of a
// pause always come in one order: each generation's after its name, then the heap's, then the time. The reader follows
// that order and steps over whatever lies between.
class ClassicReader {
 public:
  explicit ClassicReader(SegmentBuilder& builder) : builder_(builder) {}

  // Returns whether the line had a part of an entry or of a header in it.
  bool read(std::string_view line, bool ended);
  // The file ends here, perhaps inside a pause.
  void finish();

 private:
  enum class Expecting : std::uint8_t { young, old, metadata, heap, young_time, old_time, pause_time };

  struct OpenPause {
    LogEntry entry;
    Expecting expecting = Expecting::heap;
    bool may_scavenge = false;  // A remark does so before it rescans.
    bool in_references = false;
    bool in_reference_kind = false;  // Each has a time of its own.
    unsigned timed_parts = 0;        // Under G1, those that are open.
  };

  [[nodiscard]] std::string_view before(const LogCursor& cursor) const;
  bool read_token(LogCursor& cursor);
  bool read_number(LogCursor& cursor);
  bool read_bracket(LogCursor& cursor);
  bool read_part_of_pause(LogCursor& cursor);
  bool read_aside(LogCursor& cursor);
  bool read_header(LogCursor& cursor);
  void read_concurrent_phase(LogCursor& cursor);
  void read_times(LogCursor& cursor);
  void take_change(const OccupancyChange& change);
  bool take_occupancy(const Occupancy& heap, const LogCursor& after);
  void take_time(Duration time);
  void begin_header(bool rotated);
  void open_pause(LogCursor& cursor, bool titled_full);
  void close_pause();
  void end_head();

  bool read_g1_bracket(LogCursor& cursor);
  bool read_g1_detail(LogCursor& cursor);
  void open_g1_pause(LogCursor& cursor, EntryKind kind);
  void read_g1_phase(LogCursor& cursor);
  void take_g1_sizes(LogCursor& cursor);
  void take_g1_time(Duration time);

  SegmentBuilder& builder_;
  std::string_view line_;
  Stamp stamp_;
  std::size_t stamp_start_ = 0;
  std::string prefix_;           // The shape of what stood before the last entry.
  bool ends_in_figure_ = false;  // The line before this one does.

  std::optional<OpenPause> open_;
  std::optional<OpenPause> remark_;  // Set aside while a young collection runs inside it.
  bool times_are_of_pause_ = false;
  bool marking_ = false;
  G1Notes g1_notes_;

  std::string text_;  // Of the open entry, or of all before the first.
  bool any_entry_ = false;
  std::optional<LinePlace> head_place_;
};

// The entry that the text holds, if it is whole.
std::optional<LogEntry> read_classic_entry(std::string_view text, const LinePlace& place);

}  // namespace gcsim
