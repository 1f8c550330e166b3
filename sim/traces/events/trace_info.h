#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/base/units.h"
#include "sim/traces/events/event.h"

namespace gcsim {

// What a trace says about itself, beside its events.
struct TraceInfo {
  TraceVersion version = TraceVersion::sizes;
  // The JDK that the program was recorded on. Version 1 has neither this entry nor the next.
  std::optional<unsigned> jdk;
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

// What is to be said under a layout other than the default: of a version 1 trace, after its name, and of guessed
// shapes.
inline constexpr std::string_view kOnlySizes =
    "gives its objects' sizes and not their fields, and those sizes do not hold with compact headers or uncompressed "
    "pointers, which a heap of 32g or more has too";
inline constexpr std::string_view kGuessedShapesCaveat =
    "The workload gives sizes and not fields, so in this object layout only headers and the links of structures change "
    "size. A real program's objects have more pointers; give each entry a `shape`, or record the program.";

}  // namespace gcsim
