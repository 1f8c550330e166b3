#pragma once

// From entries to collections with their sizes.

#include <optional>

#include "sim/logs/base/log_entry.h"

namespace gcsim {

// The collections of one pause, in either format.
struct PauseSteps {
  std::optional<LoggedCollection> young;
  std::optional<LoggedCollection> full;
  std::optional<LoggedCollection> refused;  // A young step that did nothing, if no full one is in the same entry.
};

// With the heap's totals, if the entry has them, but no other sizes.
LoggedCollection collection_of(const LogEntry& entry, CollectionKind kind);

// An entry of JDK 6 to 8, or one of a later JDK that has its own sizes.
PauseSteps steps_of(LogEntry entry, const LoggedRun& run);

// Under Serial and CMS, JDK 9 to 22 give a young step and the full one after it a number each, but one set of sizes:
// from before the first to after the second. So do logs of totals, which have none.
bool share_their_sizes(const LogEntry& young, const LogEntry& full, const LoggedRun& run);
// `run` has the collections so far.
PauseSteps steps_of(LogEntry young, const LogEntry& full, const LoggedRun& run);

// Whether the program had no time to run between the two, as far as the stamps tell.
bool at_once(Duration end, Duration next_start, const LoggedRun& run);

}  // namespace gcsim
