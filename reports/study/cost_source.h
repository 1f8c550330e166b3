#pragma once

// Where a simulation's costs came from, and so how far its times can be trusted.

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace gcsim {

enum class CostSource : std::uint8_t { defaults, machine, log, fit, scenario, first_release };

struct CostSourceEntry {
  std::string_view name;    // In files.
  std::string_view origin;  // These two follow "Times come from".
  std::string_view error;   // docs/times.md has the method.
  // Of two settings whose times differ by less than this share, either may be the better on a real JVM.
  double ranking_error = 0.15;
};

// In the order of CostSource.
inline constexpr std::array kCostSources{
    CostSourceEntry{"defaults", "the default costs",
                    "estimates of how long GC work takes. On a machine as fast as ours, 9 of 10 totals were within a "
                    "factor of 1.5 of the real JVM's. A busy one can take twice as long"},
    CostSourceEntry{
        "machine", "costs calibrated on one machine",
        "in 9 of 10 tests on our own machine, total pause time was within a factor of 1.5 of the real JVM's"},
    CostSourceEntry{"log", "costs calibrated on a log of the program",
                    "in 7 of 10 tests under other flags, total pause time was within 20% of the real JVM's", 0.1},
    CostSourceEntry{"fit", "costs fitted to a log",
                    "in 9 of 10 tests under other flags, total pause time was within a factor of 2 of the real JVM's",
                    0.25},
    CostSourceEntry{"scenario", "the scenario's own costs", "their error has not been measured"},
    CostSourceEntry{"0.1.0", "the costs of gcsim 0.1.0",
                    "its defaults made real programs' pauses 2.5 to 5 times too short"},
};

constexpr const CostSourceEntry& entry_of(CostSource source) { return kCostSources[static_cast<std::size_t>(source)]; }
constexpr std::string_view name_of(CostSource source) { return entry_of(source).name; }

}  // namespace gcsim
