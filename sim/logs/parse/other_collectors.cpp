#include "sim/logs/parse/other_collectors.h"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "reports/text/readable.h"
#include "sim/logs/base/log_dialect.h"

namespace gcsim {
namespace {

using Sign = std::pair<std::string_view, std::string_view>;

// A log can begin anywhere and have any of the tags, so each collector has several.
constexpr auto kMessageStarts = std::to_array<Sign>({
    {"Using G1", "G1"},
    {"Eden regions", "G1"},
    {"Old regions", "G1"},
    {"Humongous regions", "G1"},
    {"garbage-first heap", "G1"},
    {"Pause Young (G1", "G1"},
    {"Pause Young (Normal)", "G1"},
    {"Pause Young (Concurrent ", "G1"},
    {"Pause Young (Prepare Mixed)", "G1"},
    {"Pause Young (Mixed)", "G1"},
    {"Pause Initial Mark (", "G1"},
    {"Pause Mixed", "G1"},
    {"Pause Cleanup", "G1"},
    {"Pause Full (G1", "G1"},
    {"Concurrent Cycle", "G1"},
    {"Concurrent Mark Cycle", "G1"},
    {"Concurrent Undo Cycle", "G1"},
    {"Concurrent Mark (", "G1"},
    {"Concurrent Mark From Roots", "G1"},
    {"Concurrent Scan Root Regions", "G1"},
    {"Concurrent Clear Claimed Marks", "G1"},
    {"Concurrent Rebuild Remembered Sets", "G1"},
    {"Concurrent Cleanup for Next Mark", "G1"},
    {"To-space exhausted", "G1"},
    {"Evacuate Collection Set", "G1"},
    {"Using The Z", "ZGC"},
    {"Initializing The Z", "ZGC"},
    {"Garbage Collection (", "ZGC"},
    {"Major Collection (", "ZGC"},
    {"Minor Collection (", "ZGC"},
    {"Allocation Stall (", "ZGC"},
    {"Pause Mark ", "ZGC"},
    {"Pause Relocate ", "ZGC"},
    {"Min Capacity: ", "ZGC"},
    {"Y: ", "ZGC"},
    {"y: ", "ZGC"},
    {"O: ", "ZGC"},
    {"ZHeap ", "ZGC"},
    {"Using Shenandoah", "Shenandoah"},
    {"Shenandoah", "Shenandoah"},
    {"Trigger: ", "Shenandoah"},
    {"Trigger (", "Shenandoah"},
    {"Pause Init ", "Shenandoah"},
    {"Pause Final ", "Shenandoah"},
    {"Pause Degenerated", "Shenandoah"},
    {"Concurrent reset", "Shenandoah"},
    {"Concurrent marking", "Shenandoah"},
    {"Concurrent cleanup", "Shenandoah"},
    {"Concurrent evacuation", "Shenandoah"},
    {"Using Epsilon", "Epsilon"},
    {"Epsilon Heap", "Epsilon"},
});

constexpr auto kPartsOfLines = std::to_array<Sign>({
    {"Using G1", "G1"},
    {"garbage-first heap", "G1"},
    {"[Eden: ", "G1"},
    {"Using The Z Garbage", "ZGC"},
    {"=== Garbage Collection Statistics", "ZGC"},
    {"Using Shenandoah", "Shenandoah"},
    {"Shenandoah Heap", "Shenandoah"},
    {"[Pause Init ", "Shenandoah"},
    {"[Pause Final ", "Shenandoah"},
    {"[Pause Degenerated", "Shenandoah"},
    {"[Pause Full", "Shenandoah"},
    {"[Concurrent marking", "Shenandoah"},
    {"[Concurrent cleanup", "Shenandoah"},
    {"[Concurrent evacuation", "Shenandoah"},
    {"Pause Init Mark (G)", "Shenandoah"},
    {"Using Epsilon", "Epsilon"},
    {"<verbosegc", "OpenJ9"},
    {"<gc-start ", "OpenJ9"},
});

}  // namespace

void reject_collector(std::string_view name) {
  std::vector<std::string> readable;
  for (const CollectorKind collector : collectors()) {
    if (std::ranges::count(log_dialects(), collector, &LogDialect::collector) > 0)
      readable.emplace_back(collector->title);
  }
  throw InputError(
      fmt::format("this is a log of {}; gcsim reads those of HotSpot's {}. To see how the program "
                  "does under one of them, run it with -XX:+UseParallelGC or -XX:+UseSerialGC and give that log, or "
                  "record it with `gcsim record`",
                  name, readable_list(readable)));
}

void reject_message_of_other_collector(std::string_view message) {
  for (const auto& [start, collector] : kMessageStarts) {
    if (message.starts_with(start)) reject_collector(collector);
  }
  if (message.starts_with("Heap: ") && message.find(" reserved, ") != std::string_view::npos) {
    reject_collector("Epsilon");
  }
}

void reject_line_of_other_collector(std::string_view line) {
  for (const auto& [part, collector] : kPartsOfLines) {
    if (line.find(part) != std::string_view::npos) reject_collector(collector);
  }
}

}  // namespace gcsim
