#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "sim/engine/derivation.h"
#include "sim/engine/passes.h"
#include "sim/engine/trial.h"

namespace gcsim {

// The indices of trials that share a simulation. The first is simulated, and the others are identical or derived.
using TrialGroup = std::vector<std::size_t>;

// What the simulations of one call of the engine share.
struct Evaluation {
  std::span<const Trial> trials;
  const std::optional<Derivation>& derivation;
  const std::function<void(double trials_done)>& on_progress;

  std::mutex mutex{};  // Guards the callback, and what follows.
  double trials_done = 0;
  // Trials that must start again. Those that diverged from one simulation at one collection may still agree with each
  // other, so they are a group.
  std::vector<TrialGroup> diverged{};
};

std::unique_ptr<EventConsumer> start_simulation(Evaluation& evaluation, const TrialGroup& group);

}  // namespace gcsim
