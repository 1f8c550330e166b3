#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

#include "model/events/listener.h"
#include "model/runtime/jvm_config.h"
#include "sim/scenario/workload_source.h"

namespace gcsim {

// Takes the records of one trial. It is called on one thread at a time, though not always on the same.
class TrialObserver {
 public:
  virtual ~TrialObserver() = default;

  // If the trial is derived from another's simulation, this hears its collections, cycles and pauses, and no more.
  virtual Listener& listener() = 0;
  // `source` is as the run left it.
  virtual void finish(const RunRecord& record, const EventSource& source) = 0;
  // Once all the observers of a simulation say so, it finishes early, at a point that may differ between hosts.
  [[nodiscard]] virtual bool has_seen_enough() const { return false; }
};

// Says of each collection in turn whether the rest of the run is of no interest. Each run calls a copy of its own.
using Cutoff = std::function<bool(const CollectionRecord& collection)>;

// One JVM running one program.
struct Trial {
  std::shared_ptr<const JvmConfig> config;
  std::shared_ptr<const WorkloadSource> workload;
  std::uint64_t seed = 1;  // A trace ignores it.
  // The run is measured in two parts: until collections have freed so many bytes of eden, and afterwards.
  Bytes warm_up{};
  // For `Engine::evaluate`. Trials are the same only if they share this very object.
  std::shared_ptr<const Cutoff> cutoff{};
};

// Is called with a trial's index when that starts, on any thread. A trial that ceases to be derived from another starts
// again with a new observer, and the first is destroyed unfinished.
using ObserverMaker = std::function<std::unique_ptr<TrialObserver>(std::size_t trial)>;

}  // namespace gcsim
