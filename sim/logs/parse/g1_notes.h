#pragma once

#include "sim/logs/base/log_entry.h"
#include "sim/logs/parse/log_cursor.h"

namespace gcsim {

// Reads the lines in which G1 gives its figures and its reasons, in the words of any JDK.
class G1Notes {
 public:
  // Returns whether it is such a line. What it says of a pause yet to come is kept, and the rest goes to `figures`.
  bool read(LogCursor message, G1Figures& figures);
  // Call with each title of a collection.
  void hand_over(LogEntry& entry);

 private:
  G1Figures for_next_pause_;
  G1Figures for_next_cycle_;
};

}  // namespace gcsim
