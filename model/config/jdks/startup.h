#pragma once

// How each JDK settles its flags as it starts.

#include <cstdint>
#include <string_view>

namespace gcsim {

// What a JVM does with size flags that do not fit each other.
enum class HeapSizing : std::uint8_t {
  refusing,    // It does not start.
  correcting,  // It rounds and bounds them, and writes the results back to the flags.
};

struct StartupRules {
  std::string_view server_collector;   // The default, by name,
  std::string_view client_collector;   // and that on a small machine.
  bool can_decline_default_collector;  // -XX:-UseParallelGC alone gives the client collector.
  bool bounds_initial_tenuring_threshold;
  HeapSizing heap_sizing;
};

inline constexpr StartupRules kStartupOf7{
    .server_collector = "parallel",
    .client_collector = "serial",
    .can_decline_default_collector = true,
    .bounds_initial_tenuring_threshold = false,
    .heap_sizing = HeapSizing::refusing,
};

inline constexpr StartupRules kStartupOf8 = [] {
  StartupRules rules = kStartupOf7;
  rules.can_decline_default_collector = false;
  rules.bounds_initial_tenuring_threshold = true;
  rules.heap_sizing = HeapSizing::correcting;
  return rules;
}();

inline constexpr StartupRules kStartupOf11 = kStartupOf8;
inline constexpr StartupRules kStartupOf17 = kStartupOf11;
inline constexpr StartupRules kStartupOf21 = kStartupOf17;
inline constexpr StartupRules kStartupOf25 = kStartupOf21;

}  // namespace gcsim
