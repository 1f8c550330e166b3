#pragma once

// A fitted program in the terms of a scenario. Both the trials and the written scenario are made from this, and each
// number is rounded here, so the scenario repeats the last trial exactly.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/studies/fit/fitted_program.h"

namespace gcsim {

// A number as the scenario spells it, and the value of that spelling.
template <class T>
struct Spelled {
  std::string text;
  T value{};
};

// Objects that outlive their allocation.
struct KeptObjects {
  Spelled<double> share;
  std::optional<Spelled<Bytes>> mean_lifetime;  // Otherwise they live forever, or die in batches.
  bool lifetime_is_fixed = false;
  std::optional<Spelled<Bytes>> batch{};
  std::optional<Spelled<Bytes>> size{};  // If it is not the usual one.
};

struct FittedPhase {
  std::string name;
  std::optional<std::uint64_t> repeat{};
  std::optional<GcRequest> gc{};
  std::vector<FittedPhase> phases{};  // If it has any, it has nothing of what follows.
  Spelled<Bytes> allocate{};
  Spelled<Duration> duration{};
  std::vector<KeptObjects> kept{};
};

struct FittedWorkload {
  Bytes kept_size;
  Bytes garbage_size;
  std::vector<FittedPhase> phases;
};

FittedWorkload workload_of(const FittedProgram& program);

}  // namespace gcsim
