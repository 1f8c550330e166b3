#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/scenario/cost_choice.h"
#include "sim/studies/fit/fitted_jvm.h"
#include "sim/studies/fit/g1_intervals.h"
#include "sim/studies/fit/lifetimes.h"

namespace gcsim {

// What messages call it, as it has no file yet.
inline constexpr std::string_view kFittedScenario = "the fitted scenario";

// How the objects that last die: each by chance, all at one age, or in batches.
enum class Dying : std::uint8_t { at_random, in_order, together };

// All that a fitted scenario is written from.
struct FittedProgram {
  std::string name;  // Needs no escaping in JSON.
  std::vector<std::string> caveats;
  FittedJvm jvm;
  std::vector<Interval> intervals;
  std::vector<LoggedPhase> phases;
  Lifetimes lifetimes;
  Dying dying = Dying::at_random;
  HumongousObjects humongous;
  CostChoice costs;
  double allocation_scale = 1;  // A log counts what TLABs waste as allocated, and the simulator will add its own.
  double survival_scale = 1;
  double live_scale = 1;     // Of what lives long, at the expense of what does not.
  double lasting_scale = 1;  // Of the lifetime of what lasts.
  double lasting_gain = 0;   // What its share of all bytes is raised by.
  double delay = 0;          // Bytes that the first phase of the log gains, so that the others begin later in eden.

  // What a first phase allocates, to build the live set of a log that begins late.
  [[nodiscard]] double warm_up() const;
  [[nodiscard]] double mean_eden() const;
  [[nodiscard]] CostTable cost_table() const { return costs.table_for(jvm.setup); }
};

double seconds_to_allocate(double bytes, const CostTable& costs);

}  // namespace gcsim
