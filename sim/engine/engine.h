#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "sim/engine/derivation.h"
#include "sim/engine/trial.h"
#include "sim/engine/trial_meter.h"

namespace gcsim {

// Evaluates trials, each as if it were run alone. Trials with the same events share one reading of them, and identical
// trials share one simulation. Results do not depend on the number of threads.
//
// A trial fails if its workload is bad, if its trace is too coarse for its eden, or if its observer throws. The first
// failure ends the call, which throws it. A JVM that runs out of memory has not failed: that is its result.
class Engine {
 public:
  // Is told how many trials are done, with parts, by one thread at a time.
  using Progress = std::function<void(double trials_done)>;

  explicit Engine(unsigned threads, std::optional<Derivation> derivation = {});

  // The results, in the order of the trials. They are remembered, and only an observer makes a trial run again.
  std::vector<TrialResult> evaluate(std::span<const Trial> trials);

  // For a search that must see one result to choose its next trial. `guess_next` gives the trials that it may choose,
  // likeliest first, and spare threads evaluate those meanwhile. A guess that fails is not an error.
  TrialResult evaluate(const Trial& trial, const std::function<std::vector<Trial>()>& guess_next);

  // Runs trials that each have an observer, for that alone, and measures and remembers nothing. `evaluate` is built on
  // this.
  void run(std::span<const Trial> trials, const Progress& on_progress);

  [[nodiscard]] unsigned threads() const { return threads_; }
  // The JVMs that have been simulated so far.
  [[nodiscard]] std::uint64_t simulations() const { return simulations_; }

 private:
  using Key = std::tuple<std::string, std::uint64_t, Bytes, JvmConfig>;

  static Key key_of(const Trial& trial);

  unsigned threads_;
  std::optional<Derivation> derivation_;
  std::map<Key, TrialResult> known_;
  std::uint64_t simulations_ = 0;
};

// The processors that this process may use.
unsigned host_processors();

}  // namespace gcsim
