#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <map>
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
  ObserverMaker make_observer;
  std::function<void(double trials_done)> on_progress = [](double /*trials_done*/) {};
  std::function<bool(std::size_t trial)> is_abandoned = [](std::size_t /*trial*/) { return false; };

  std::mutex mutex{};  // Guards `on_progress`, and what follows.
  double trials_done = 0;
  // Trials that must start again. Those that diverged from one simulation at one collection may still agree with each
  // other, so they are a group.
  std::vector<TrialGroup> diverged{};
  std::map<std::size_t, std::exception_ptr> failures{};  // By the first trial of the group that failed.

  void fail(const TrialGroup& group, const std::exception_ptr& failure);
  // The trials before a failure go on, so that the lowest to fail is the same however threads are timed.
  [[nodiscard]] bool wants(const TrialGroup& group);
  void rethrow_lowest_failure() const;
};

std::unique_ptr<EventConsumer> start_simulation(Evaluation& evaluation, const TrialGroup& group);

}  // namespace gcsim
