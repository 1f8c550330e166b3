#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <vector>

#include "sim/traces/events/event.h"

namespace gcsim::oracle {

// A whole trace, with objects renumbered from 1 and threads from 0 in the order in which they appear. Every
// `alloc` has become the `array` that has its size under the default layout.
struct Script {
  std::vector<Event> events;
  std::vector<std::size_t> last_use{0};  // For each object, the last event that names it.
  std::vector<std::uint64_t> names{0};   // For each object, its id in the trace.
  std::size_t threads = 1;
  std::size_t prologue_threads = 0;  // Those named before the first `gc`.
};

// The trace must begin with the prologue.
Script read_script(const std::filesystem::path& trace);

}  // namespace gcsim::oracle
