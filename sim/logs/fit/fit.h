#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/logs/logged_setup.h"

namespace gcsim {

// Of a longer log, the first so many collections are fitted.
inline constexpr std::size_t kMostFittedCollections = 20'000;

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
  FitMeasures simulated;  // By running that very text.
  bool out_of_memory = false;
  std::vector<std::string> unknowns;  // What the log could not tell, and what was assumed.

  // To within a quarter, in young and full collections and in promoted bytes.
  [[nodiscard]] bool repeats_log() const;
};

// `name` must need no escaping in JSON. Throws InputError if the log has too few young collections.
Fit fit_scenario(LoggedRun run, const LoggedSetup& jvm, const std::string& name);

}  // namespace gcsim
