#pragma once

// What a fit takes from a log of G1.

#include <vector>

#include "sim/studies/fit/intervals.h"

namespace gcsim {

// They point into the run. Humongous objects are in none of their sizes but `humongous`.
std::vector<Interval> g1_intervals_of(const LoggedRun& run, const JvmSetup& setup, const Requests& requests);

struct HumongousObjects {
  double size = 0;       // Of each.
  double footprint = 0;  // In whole regions.
  double permanent = 0;  // How many are there from early on.
  double lifetime = 0;   // Of the others, in bytes allocated.
};

// Takes the permanent ones out of the intervals.
HumongousObjects find_humongous_objects(const LoggedRun& run, const JvmSetup& setup, std::span<Interval> intervals);

}  // namespace gcsim
