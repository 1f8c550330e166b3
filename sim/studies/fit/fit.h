#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/logs/logged_setup.h"

namespace gcsim {

// What a log and a simulation are compared by.
struct FitMeasures {
  std::uint64_t young_collections = 0;  // That succeeded; the next three are theirs.
  Bytes promoted;
  Bytes survived;
  Duration young_pauses{};
  std::uint64_t full_collections = 0;
  Duration full_pauses{};
  Bytes live;  // Summed over the full collections.
  std::uint64_t cycles = 0;
  Duration elapsed{};

  [[nodiscard]] Bytes mean_survivors() const { return young_collections == 0 ? Bytes{} : survived / young_collections; }
  [[nodiscard]] Bytes mean_live() const { return full_collections == 0 ? Bytes{} : live / full_collections; }
};

struct Fit {
  std::string scenario;  // As JSON.
  FitMeasures logged;
  FitMeasures simulated;              // By running that very text.
  std::vector<std::string> unknowns;  // What the log could not tell, and what was assumed.
  std::vector<std::string> caveats;   // The scenario has them too.
};

// A caveat, unless the two agree to within a quarter in collections, cycles and promoted bytes.
std::optional<std::string> judge_fit(const FitMeasures& logged, const FitMeasures& simulated);

// `name` must need no escaping in JSON, and `caveats` are the log's. Throws InputError if the log has too few
// collections.
Fit fit_scenario(LoggedRun run, const LoggedSetup& jvm, const std::string& name, std::vector<std::string> caveats);

}  // namespace gcsim
