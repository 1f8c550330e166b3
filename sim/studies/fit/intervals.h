#pragma once

// A log as the fit sees it: what the program allocated between collections, and what each then found alive.

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "sim/logs/base/logged_run.h"
#include "sim/studies/fit/outside_causes.h"

namespace gcsim {

// From one pause to the end of the next. Sizes are in bytes.
struct Interval {
  double allocated = 0;
  double seconds = 0;  // Of the program's own time.

  bool scavenged = false;  // It ends in a young collection that succeeded, which these describe:
  double survivors = 0;
  double promoted = 0;
  double survivor_capacity = 0;
  double net_survival = 0;  // The growth of all that outlived a collection, for each byte allocated.
  const YoungDetails* details = nullptr;
  std::optional<unsigned> next_threshold;  // For tenuring.
  double resolution = 0;                   // Of the sizes above, if they are whole regions.
  double old = 0;                          // What it left in old regions, dead or alive.
  double humongous = 0;                    // The regions that such objects took.

  // It ends in one that failed, after promoting this much. `survivor_capacity` is then set too.
  double promoted_before_failure = 0;

  bool full = false;
  std::optional<GcRequest> request{};  // What asked for that full collection, or for a cycle at its end.
  std::optional<double> live;          // In the whole heap, if a full collection or a CMS cycle shows it.
  // Where a burst met a full collection in place of a young one: the least that `net_survival` can have been.
  std::optional<double> burst_survival;

  std::size_t behaviour = 0;  // Intervals of one behaviour get the same lifetimes.
};

// Intervals that follow one another and behave alike, apart from bursts that recur among them.
struct LoggedPhase {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::size_t behaviour = 0;  // That of its bursts is the next.
  std::size_t bursts = 0;
  std::size_t requested_collections = 0;
  GcRequest request = GcRequest::system;  // Of most of those.
};

// They point into the run.
std::vector<Interval> intervals_of(const LoggedRun& run, const JvmSetup& setup, const Requests& requests);

// Smaller gains in a full collection may be dead wood, or the program's usual self.
void forget_small_bursts(std::span<Interval> intervals);

// Cuts where survival or the rate of allocation changes most, into few enough phases to read, and sets each
// interval's behaviour.
std::vector<LoggedPhase> find_phases(std::span<Interval> intervals);

// The mean of a function over the intervals that end in a young collection that succeeded.
template <class Function>
double mean_over_scavenges(std::span<const Interval> intervals, Function function) {
  double sum = 0;
  double count = 0;
  for (const Interval& interval : intervals) {
    if (!interval.scavenged) continue;
    sum += function(interval);
    ++count;
  }
  return count == 0 ? 0 : sum / count;
}

// What was allocated before each of those, on average.
double mean_eden(std::span<const Interval> intervals);

constexpr double square(double x) { return x * x; }

}  // namespace gcsim
