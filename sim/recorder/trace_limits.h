#pragma once

// What a recorded trace is good for.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/base/layout.h"
#include "model/base/units.h"
#include "model/config/jvm_setup.h"
#include "model/events/records.h"
#include "sim/recorder/step_pacer.h"
#include "sim/traces/events/trace_info.h"

namespace gcsim {

// What a recording that picks its own step starts by serving: the least eden that -Xmn4m gives under any collector.
inline constexpr Bytes kFirstSmallestEden = 3 * kMiB;
// The least that a JVM allows.
inline constexpr Bytes kSmallestEden = 64 * kKiB;

// The note in which a recording has its JVM's name and version, such as "OpenJDK 64-Bit Server VM 17.0.15+6".
inline constexpr std::string_view kJvmNote = "jvm";

// The JDK that such a note names, such as 17.
std::optional<unsigned> jdk_of(const std::string& jvm);

inline Bytes smallest_eden_for(const TraceInfo& info) {
  return info.death_granularity * steps_per_eden(info.lifetimes_only);
}

// The eden that a trace must be fine enough for before a run. One of regions soon outgrows its first size.
constexpr Bytes eden_to_serve(const HeapGeometry& heap) {
  return heap.has_regions() ? heap.young.max : heap.initial_eden();
}

// All that makes a simulation of the trace `name` on this JDK less than it seems, as far as `info` tells.
std::vector<std::string> trace_caveats(const TraceInfo& info, std::string_view name, const Jdk& simulated);

// Why a trace of sizes does not serve this layout, which is not the default: a sentence without its end.
std::string sizes_do_not_hold(std::string_view name, const ObjectLayout& layout);
// Throws an InputError with that reason if the trace has only sizes and the layout is not the default.
void require_shapes_for(const ObjectLayout& layout, TraceVersion version, std::string_view name);

// For a layout other than the default.
inline constexpr std::string_view kGuessedShapesCaveat =
    "The workload gives sizes and not fields, so in this object layout only headers and the links of structures change "
    "size. A real program's objects have more pointers; give each entry a `shape`, or record the program.";

// Throws an InputError, which says how to record for this eden, if the deaths of the trace `name` are too coarse.
void require_fine_enough(const TraceInfo& info, std::string_view name, Bytes eden);

// How far eden shrinks in a run.
class SmallestEden {
 public:
  void note(const CollectionRecord& collection);
  [[nodiscard]] Bytes size() const { return smallest_; }

 private:
  Bytes all_;
  Bytes smallest_{kUnlimited};
};

// The same for the least that an eden has shrunk to in a run. The adaptive policy may give most of a fixed young
// generation to its survivor spaces, so down to a third of what the trace serves this only returns a caveat.
std::optional<std::string> judge_shrunk_eden(const TraceInfo& info, std::string_view name, Bytes eden);

}  // namespace gcsim
