#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/base/units.h"

namespace gcsim {

enum class RunEnd : std::uint8_t {
  completed,
  out_of_memory,
  given_up,       // It did little but full collections, and was not simulated to its end.
  eden_unserved,  // Its eden shrank below what the recording serves.
};

// What a search keeps of one simulation. One that was given up has only its end and its heap.
struct TriedRun {
  RunEnd end = RunEnd::completed;
  Bytes heap{};
  Bytes alive{};                                  // About the most that stayed. 0 without a collection.
  std::vector<std::optional<double>> measures{};  // In the order of `kMeasures`.
  std::string row{};                              // Of runs.csv.
  std::vector<std::string> caveats{};

  [[nodiscard]] bool completed() const { return end == RunEnd::completed; }
};

}  // namespace gcsim
