#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/studies/fit/intervals.h"

namespace gcsim {

// What does not die at once is of five kinds. The first two have exponential lifetimes. The last two never die: a
// program makes the one first, and the other from some point on.
enum LifetimeKind : std::uint8_t { brief, medium, lasting, forever, leaking };
using ByLifetime = std::array<double, 5>;

// How the objects that last die: each by chance, all at one age, or in batches.
enum class Dying : std::uint8_t { at_random, in_order, together };

struct Lifetimes {
  ByLifetime mean{};  // In bytes allocated.
  Dying dying = Dying::at_random;
  std::vector<ByLifetime> shares{};  // Of the bytes allocated, for each behaviour.
  double alive_before = 0;           // For good, when a log begins late.
  bool live_set_is_known = false;    // Otherwise all that lasts is taken to live forever.
};

// The lifetimes whose expected survivors, promotions, ages and live sets come nearest to the log's.
Lifetimes fit_lifetimes(std::span<const Interval> intervals, const LoggedRun& run, const JvmSetup& setup,
                        unsigned threads);

}  // namespace gcsim
