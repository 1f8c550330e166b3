#pragma once

#include <optional>

#include "model/events/records.h"

namespace gcsim {

// What a generational collector knows at the end of a collection, young or full.
struct CollectionOutcome {
  // The young generation as the next collection will find it, but for what the program allocates until then.
  struct Next {
    Bytes eden_capacity;
    Bytes eden_used;  // What a full collection had no room for in the old generation.
    Bytes survivors;
    Bytes due_survivors;  // Those that have reached the tenuring threshold.
    Bytes to_capacity;
    bool tenures_at_once = false;  // The threshold is 0.
  };

  bool full = false;
  bool failed = false;  // A full collection follows.
  Bytes eden_before;
  Bytes survivors_before;
  std::optional<YoungLive> live;  // None if CMS swept its own generation alone.
  CopyVolumes copies;             // Of a young collection.
  Bytes old_before;
  Bytes old_after;
  Bytes old_available;  // Free and uncommitted, after.
  Next next;
};

}  // namespace gcsim
