#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "sim/studies/fit/intervals.h"

namespace gcsim {

// What does not die at once is of four kinds. The first three have exponential lifetimes.
enum LifetimeKind : std::uint8_t { brief, medium, lasting, forever };
using ByLifetime = std::array<double, 4>;

struct Lifetimes {
  ByLifetime mean{};               // In bytes allocated.
  std::vector<ByLifetime> shares;  // Of the bytes allocated, for each behaviour.
  double alive_before = 0;         // For good, when a log begins late.
  bool live_set_is_known = false;  // Otherwise all that lasts is taken to live forever.
};

// The lifetimes whose expected survivors, promotions, ages and live sets come nearest to the log's.
Lifetimes fit_lifetimes(std::span<const Interval> intervals, const LoggedRun& run, const JvmSetup& setup,
                        unsigned threads);

}  // namespace gcsim
