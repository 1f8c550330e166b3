#include "sim/engine/estimate.h"

#include <chrono>

#include "sim/engine/replay.h"

namespace gcsim {

std::optional<double> estimate_seconds(const Trial& trial) {
  constexpr std::chrono::duration<double> kLongEnough{0.3};
  const auto start = std::chrono::steady_clock::now();
  const std::unique_ptr<EventSource> source = trial.workload->open(trial.seed);
  source->allow_folds();
  Listener nobody;
  Replay replay(*trial.config, nobody);
  for (;;) {
    const std::span<const Event> batch = source->next_batch();
    const bool ended = batch.empty() || !replay.feed(batch, *source);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    if (ended) return taken.count();
    if (taken < kLongEnough) continue;
    const double progress = source->progress().value_or(0);
    return progress > 0 ? std::optional{taken.count() / progress} : std::nullopt;
  }
}

}  // namespace gcsim
