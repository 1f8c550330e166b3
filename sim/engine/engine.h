#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "sim/engine/derivation.h"
#include "sim/engine/trial.h"
#include "sim/engine/trial_meter.h"

namespace gcsim {

struct Evaluation;

// The processors that this process may use.
unsigned host_processors();

// A trial that a search may choose later.
struct Guess {
  Trial trial;
  // Whether it still may, given the result that it was waiting for. It is called on any thread.
  std::function<bool(const TrialResult&)> may_follow;
};

// Evaluates trials, each as if it were run alone. Trials with the same events share one reading of them, and identical
// trials share one simulation. Results do not depend on the number of threads.
//
// A trial fails if its workload is bad, if its trace is too coarse for its eden, or if its observer throws. A call
// throws the failure of its lowest trial that has one. A JVM that runs out of memory has not failed: that is its
// result.
class Engine {
 public:
  // Is told how many trials are done, with parts, by one thread at a time.
  using Progress = std::function<void(double trials_done)>;

  explicit Engine(unsigned threads, std::optional<Derivation> derivation = {}, unsigned processors = host_processors());

  // Gives each trial's records to an observer, and remembers nothing. `evaluate` is this with observers that measure.
  void run(std::span<const Trial> trials, const ObserverMaker& make_observer, const Progress& on_progress);

  // The results, in the order of the trials. They are remembered, and so are errors in a trial's input.
  std::vector<TrialResult> evaluate(std::span<const Trial> trials);

  // For a search that must see one result to choose its next trial. `guess_next` gives the trials that it may choose,
  // likeliest first, and spare processors evaluate those meanwhile, as far as memory allows. A guess that the result
  // rules out is abandoned, and one that fails is an error only once it is asked for.
  TrialResult evaluate(const Trial& trial, const std::function<std::vector<Guess>()>& guess_next);

  // For a search that cannot know its length: `evaluate` of several trials then tells how many were simulated so far.
  void report_to(Progress on_progress) { on_progress_ = std::move(on_progress); }

  [[nodiscard]] unsigned threads() const { return threads_; }
  // The JVMs that have been simulated so far.
  [[nodiscard]] std::uint64_t simulations() const { return simulations_; }

 private:
  using Key = std::tuple<std::string, std::uint64_t, Bytes, std::shared_ptr<const Cutoff>, JvmConfig>;

  struct Outcome {
    std::optional<TrialResult> result;
    std::exception_ptr input_error;

    [[nodiscard]] bool is_known() const { return result || input_error; }
    [[nodiscard]] TrialResult get() const;
  };

  // Trials that are yet to be measured, and where the outcome of each goes.
  struct Batch {
    std::vector<Trial> trials;
    std::vector<Outcome*> outcomes;
  };

  Outcome& outcome_of(const Trial& trial);
  void measure(const Batch& batch);
  void measure_with_guesses(const Trial& trial, Outcome& outcome,
                            const std::function<std::vector<Guess>()>& guess_next);
  static void remember_input_errors(const Evaluation& evaluation, const Batch& batch);
  void simulate(Evaluation& evaluation, unsigned threads);

  unsigned threads_;
  unsigned search_threads_;  // A guess that had no processor of its own would slow the trial that is needed.
  std::optional<Derivation> derivation_;
  std::map<Key, Outcome> outcomes_;
  std::uint64_t simulations_ = 0;
  Progress on_progress_;
};

}  // namespace gcsim
