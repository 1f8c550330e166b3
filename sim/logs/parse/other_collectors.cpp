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
                  "does under one of them, run it with -XX:+UseG1GC or -XX:+UseParallelGC and give that log, or "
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
