#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/base/units.h"
#include "reports/tables/thread_groups.h"
#include "sim/traces/events/event.h"

namespace gcsim {

// The objects that a JVM starts with, from its class-data archive. They come first in a trace.
struct ArchivedObjects {
  std::uint64_t objects = 0;
  Bytes size;  // In the recorded JVM.

  friend bool operator==(const ArchivedObjects&, const ArchivedObjects&) = default;
};

// What a trace says about itself, beside its events.
struct TraceInfo {
  TraceVersion version = TraceVersion::sizes;
  // The JDK that the program was recorded on. Version 1 has none of this entry and the next five.
  std::optional<unsigned> jdk;
  // The processors that its JVM had, and what the first write to a page took on its machine.
  std::optional<unsigned> processors;
  std::optional<Picoseconds> page_cost;
  std::optional<ArchivedObjects> archive;
  std::vector<NamedThreads> named_threads;
  // Some shapes were made up to fit a size, so they are exact only under the default layout.
  bool guessed_shapes = false;
  // A death may stand this much allocation later than it happened. 0 if deaths are exact.
  Bytes death_granularity;
  // The program's pointers were not recorded.
  bool lifetimes_only = false;
  // The trace stops before its program did. A reader may learn this only at the end.
  bool partial = false;
  // For people, such as "command" or "jvm". A key is one word, in lower case.
  std::map<std::string, std::string> notes;

  friend bool operator==(const TraceInfo&, const TraceInfo&) = default;
};

// Both trace formats store it as lines of "KEY VALUE". Entries that have their default are left out, and
// the version has a place of its own.
std::vector<std::string> to_entries(const TraceInfo& info);
// An unknown key makes a note, so later releases can add keys. A bad value for a known one is an InputError.
void apply_entry(std::string_view entry, TraceInfo& info);

// What whoever reads the trace `name` should be told, in whole sentences.
std::vector<std::string> warnings_about(const TraceInfo& info, std::string_view name);

}  // namespace gcsim
