#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "sim/logs/parse/decorations.h"
#include "sim/logs/parse/g1_unified_lines.h"
#include "sim/logs/parse/log_cursor.h"
#include "sim/logs/parse/segment_builder.h"

namespace gcsim {

// Reads the logs of JDK 9 and later, where the lines of one collection share a number: GC(12).
class UnifiedReader {
 public:
  explicit UnifiedReader(SegmentBuilder& builder) : builder_(builder) {}

  // Returns whether the line's number or decorations show it to be in this format.
  bool read(std::string_view text);
  // For a line that has neither. Returns whether it is known by its words.
  bool read_undecorated(std::string_view text);
  // The file ends here, perhaps inside a pause.
  void finish();

 private:
  bool read_message(const DecoratedLine& line, LogCursor cursor);
  bool read_header(LogCursor cursor);
  void read_numbered(const DecoratedLine& line, std::uint64_t number);
  bool read_pause(LogCursor cursor, LogEntry& part);
  bool read_sizes(LogCursor cursor, LogEntry& part);
  bool read_aside(LogCursor cursor, LogEntry& part);
  Duration begin_line(const DecoratedLine& line);
  void follow_number(std::uint64_t number);

  SegmentBuilder& builder_;
  std::optional<std::uint64_t> highest_number_;  // Of this segment.
  bool promotion_failed_ = false;                // These two have no number, and belong to the next pause that has one.
  std::optional<Bytes> average_;
  bool logs_starts_ = false;
  std::optional<Bytes> region_size_;  // Of a JVM that has yet to name its collector.
  G1UnifiedLines g1_;
};

// Whether a line that tells nothing looks like one of this format. A prefix can too, so this is the last question.
bool has_unified_decorations(std::string_view text);

}  // namespace gcsim
