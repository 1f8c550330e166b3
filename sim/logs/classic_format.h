#pragma once

#include <optional>
#include <string_view>

#include "sim/logs/log_text.h"
#include "sim/logs/piece_builder.h"

namespace gcsim {

// Reads the logs of JDK 6 to 8.
//
// Several threads write such a log, so its brackets need not nest and its lines break anywhere. But the figures of a
// pause always come in one order: each generation's after its name, then the heap's, then the time. The reader follows
// that order and steps over whatever lies between.
class ClassicReader {
 public:
  explicit ClassicReader(PieceBuilder& builder) : builder_(builder) {}

  // Returns whether the line had anything in it that a JVM logs.
  bool read(std::string_view line);
  // The log ends here, perhaps inside a pause.
  void finish() { close_pause(); }

 private:
  enum class Expecting : std::uint8_t { heap, young, old, metadata, young_time, pause_time };

  struct OpenPause {
    LoggedPause pause;
    bool titled_full = false;
    bool is_remark = false;
    bool promotion_failed = false;
    bool concurrent_mode_failure = false;
    Expecting expecting = Expecting::heap;
    Duration young_length{};
    std::optional<OccupancyChange> young, old, heap;
    std::optional<Occupancy> marked_old;  // At a CMS initial mark or remark.
    YoungDetails details;
  };

  bool read_token(LogCursor& cursor);
  bool read_number(LogCursor& cursor);
  bool read_bracket(LogCursor& cursor);
  bool read_part_of_pause(LogCursor& cursor);
  bool read_aside(LogCursor& cursor);
  bool read_header(LogCursor& cursor);
  void read_concurrent_phase(LogCursor& cursor);
  void read_times(LogCursor& cursor);
  void take_change(const OccupancyChange& change);
  void take_time(Duration time);
  void open_pause(LogCursor& cursor, bool titled_full);
  void close_pause();
  void add_collections(OpenPause& open, const OccupancyChange& heap);

  PieceBuilder& builder_;
  Stamp stamp_;
  std::optional<OpenPause> open_;
  std::optional<OpenPause> remark_;  // Set aside while a young collection runs inside it.
  bool times_are_of_collection_ = false;
};

}  // namespace gcsim
