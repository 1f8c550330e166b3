#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "reports/measures/run_measures.h"
#include "sim/scenario/cost_choice.h"
#include "sim/studies/fit/fitted_jvm.h"
#include "sim/studies/fit/g1_intervals.h"
#include "sim/studies/fit/lifetimes.h"

namespace gcsim {

// What messages call it, as it has no file yet.
inline constexpr std::string_view kFittedScenario = "the fitted scenario";

// Factors on the fitted lifetimes, which the simulator finds.
struct Corrections {
  double survival = 1;   // On the shares of all that dies in time,
  double passing = 1;    // and again on those of what does not last.
  double permanent = 1;  // On the share of what lives forever,
  double leak = 1;       // and on that of what leaks.
  double medium_life = 1;
  double lasting_life = 1;
  double promotion =
      1;  // Each phase gains objects that last, so that about this many times the log's bytes are promoted.
  double marking = 1;  // On the cost of G1's concurrent marking.
};

// All that a fitted scenario is written from.
struct FittedProgram {
  std::string name;  // Needs no escaping in JSON.
  std::vector<std::string> caveats;
  FittedJvm jvm;
  std::vector<Interval> intervals;
  std::vector<LoggedPhase> phases;
  Lifetimes lifetimes;
  HumongousObjects humongous;
  CostChoice costs;
  double allocation_scale = 1;  // A log counts what TLABs waste as allocated, and the simulator will add its own.
  Corrections corrections;
  double delay = 0;  // Bytes that the first phase of the log gains, so that the others begin later in eden.

  // What a first phase allocates, to build the live set of a log that begins late.
  [[nodiscard]] double warm_up() const;
  [[nodiscard]] double mean_eden() const;
  [[nodiscard]] bool is_of_g1() const { return jvm.setup.geometry.has_regions(); }
  [[nodiscard]] CostTable cost_table() const;
  [[nodiscard]] CostChoice corrected_costs() const;
};

// To what a scenario may give on any heap.
void cap_costs(FittedProgram& program);
// The names of those that are that high.
std::vector<std::string> costs_at_limit(const FittedProgram& program);
// So that each kind of work in the program's run would have taken as long as in the log.
void scale_costs(FittedProgram& program, RunMeasures logged, const RunMeasures& simulated);

double seconds_to_allocate(double bytes, const CostTable& costs);

}  // namespace gcsim
