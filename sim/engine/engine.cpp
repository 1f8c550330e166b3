#include "sim/engine/engine.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <set>
#include <thread>
#include <utility>

#include <sched.h>

#include "model/base/input_error.h"
#include "sim/engine/passes.h"
#include "sim/engine/simulation.h"
#include "sim/recorder/trace_limits.h"

namespace gcsim {
namespace {

// The JVMs of a pass are in memory together, as are a trial and its guesses. Each takes at most about as much as its
// heap.
constexpr std::size_t kMostSimulationsInPass = 8;
constexpr Bytes kMostHeapTogether = 4 * kGiB;
constexpr std::size_t kMostTrialsInSimulation = 128;

std::uint64_t effective_seed(const Trial& trial) { return trial.workload->is_trace() ? 0 : trial.seed; }

Bytes heap_of(const Trial& trial) { return trial.config->geometry.max_heap(); }

// Gives objects the same number if they have equal keys. Many trials share an object, so its key is made only once.
template <class Object, class Key>
class Numbering {
 public:
  explicit Numbering(std::function<Key(const Object&)> key_of) : key_of_(std::move(key_of)) {}

  std::size_t operator()(const Object& object) {
    const auto [found, is_new] = by_object_.try_emplace(&object);
    if (is_new) found->second = by_key_.try_emplace(key_of_(object), by_key_.size()).first->second;
    return found->second;
  }

 private:
  std::function<Key(const Object&)> key_of_;
  std::map<const Object*, std::size_t> by_object_;
  std::map<Key, std::size_t> by_key_;
};

// The same in trials that have the same events.
using EventsId = std::pair<std::size_t, std::uint64_t>;

std::vector<EventsId> identify_events(std::span<const Trial> trials) {
  Numbering<WorkloadSource, std::string> workloads(&WorkloadSource::identity);
  std::vector<EventsId> ids;
  ids.reserve(trials.size());
  for (const Trial& trial : trials) ids.emplace_back(workloads(*trial.workload), effective_seed(trial));
  return ids;
}

std::vector<TrialGroup> group_trials(const Evaluation& evaluation, std::span<const EventsId> events) {
  Numbering<JvmConfig, JvmConfig> configs([&](const JvmConfig& config) {
    return evaluation.derivation ? evaluation.derivation->common_part(config) : config;
  });
  std::vector<TrialGroup> groups;
  std::map<std::pair<EventsId, std::size_t>, std::size_t> open_groups;
  for (std::size_t trial = 0; trial < events.size(); ++trial) {
    const auto [found, is_new] = open_groups.try_emplace({events[trial], configs(*evaluation.trials[trial].config)});
    if (is_new || groups[found->second].size() == kMostTrialsInSimulation) {
      found->second = groups.size();
      groups.emplace_back();
    }
    groups[found->second].push_back(trial);
  }
  return groups;
}

// Groups with the same events, which are read once for all of them.
struct SharedReading {
  std::vector<const TrialGroup*> groups;
  Bytes heaps;
};

Pass make_pass(Evaluation& evaluation, const SharedReading& reading) {
  Pass pass{[&evaluation, groups = reading.groups] {
    const Trial& first = evaluation.trials[groups.front()->front()];
    std::unique_ptr<EventSource> source = first.workload->open(first.seed);
    source->allow_folds();
    for (const TrialGroup* group : groups) {
      const Bytes eden = eden_to_serve(evaluation.trials[group->front()].config->geometry);
      try {
        require_fine_enough(source->info(), first.workload->trace, eden);
      } catch (const InputError&) {
        evaluation.fail(*group, std::current_exception());
      }
    }
    return source;
  }};
  for (const TrialGroup* group : reading.groups) {
    pass.members.push_back(
        {.make = [&evaluation, group] { return start_simulation(evaluation, *group); },
         .is_wanted = [&evaluation, group] { return evaluation.wants(*group); },
         .fail = [&evaluation, group](const std::exception_ptr& failure) { evaluation.fail(*group, failure); }});
  }
  return pass;
}

std::vector<Pass> form_passes(Evaluation& evaluation, std::span<const TrialGroup> groups,
                              std::span<const EventsId> events) {
  std::vector<SharedReading> readings;
  std::map<EventsId, std::size_t> open_readings;
  for (const TrialGroup& group : groups) {
    const Bytes heap = heap_of(evaluation.trials[group.front()]);
    const auto [found, is_new] = open_readings.try_emplace(events[group.front()]);
    if (is_new || readings[found->second].groups.size() == kMostSimulationsInPass ||
        readings[found->second].heaps + heap > kMostHeapTogether) {
      found->second = readings.size();
      readings.emplace_back();
    }
    readings[found->second].groups.push_back(&group);
    readings[found->second].heaps += heap;
  }
  std::vector<Pass> passes;
  passes.reserve(readings.size());
  for (const SharedReading& reading : readings) passes.push_back(make_pass(evaluation, reading));
  return passes;
}

class MeasuringObserver final : public TrialObserver {
 public:
  MeasuringObserver(const Trial& trial, std::function<void(const TrialResult&)> on_result)
      : meter_(trial), on_result_(std::move(on_result)) {}

  Listener& listener() override { return meter_; }
  void finish(const RunRecord& record, const EventSource& source) override {
    on_result_(meter_.finish(record, source));
  }
  [[nodiscard]] bool has_seen_enough() const override { return meter_.is_cut_off(); }

 private:
  TrialMeter meter_;
  std::function<void(const TrialResult&)> on_result_;
};

ObserverMaker measuring(std::span<const Trial> trials,
                        const std::function<void(std::size_t trial, const TrialResult&)>& on_result) {
  return [trials, on_result](std::size_t trial) {
    return std::make_unique<MeasuringObserver>(trials[trial], std::bind_front(on_result, trial));
  };
}

bool is_input_error(const std::exception_ptr& failure) try {
  std::rethrow_exception(failure);
} catch (const InputError&) {
  return true;
} catch (...) {
  return false;
}

}  // namespace

Engine::Engine(unsigned threads, std::optional<Derivation> derivation, unsigned processors)
    : threads_(threads), search_threads_(std::min(threads, processors)), derivation_(std::move(derivation)) {}

void Engine::run(std::span<const Trial> trials, const ObserverMaker& make_observer, const Progress& on_progress) {
  Evaluation evaluation{trials, derivation_, make_observer, on_progress};
  simulate(evaluation, threads_);
  evaluation.rethrow_lowest_failure();
}

std::vector<TrialResult> Engine::evaluate(std::span<const Trial> trials) {
  std::vector<const Outcome*> outcomes;
  std::set<const Outcome*> listed;
  Batch batch;
  for (const Trial& trial : trials) {
    Outcome& outcome = outcome_of(trial);
    outcomes.push_back(&outcome);
    if (outcome.input_error) break;
    if (outcome.result || !listed.insert(&outcome).second) continue;
    batch.trials.push_back(trial);
    batch.outcomes.push_back(&outcome);
  }
  measure(batch);
  std::vector<TrialResult> results;
  results.reserve(outcomes.size());
  for (const Outcome* outcome : outcomes) results.push_back(outcome->get());
  return results;
}

TrialResult Engine::evaluate(const Trial& trial, const std::function<std::vector<Guess>()>& guess_next) {
  Outcome& outcome = outcome_of(trial);
  if (!outcome.is_known()) measure_with_guesses(trial, outcome, guess_next);
  // It had no guesses, or it failed through no fault of its input: perhaps they took the host's memory.
  if (!outcome.is_known()) measure({{trial}, {&outcome}});
  return outcome.get();
}

TrialResult Engine::Outcome::get() const {
  if (!result) std::rethrow_exception(input_error);
  return *result;
}

Engine::Outcome& Engine::outcome_of(const Trial& trial) {
  return outcomes_[{trial.workload->identity(), effective_seed(trial), trial.warm_up, trial.cutoff, *trial.config}];
}

void Engine::measure(const Batch& batch) {
  const auto keep = [&](std::size_t trial, const TrialResult& result) { batch.outcomes[trial]->result = result; };
  const Progress report = [this, before = static_cast<double>(simulations_)](double done) {
    if (on_progress_) on_progress_(before + done);
  };
  Evaluation evaluation{batch.trials, derivation_, measuring(batch.trials, keep), report};
  simulate(evaluation, threads_);
  remember_input_errors(evaluation, batch);
  evaluation.rethrow_lowest_failure();
}

// Does nothing if there is no room for a guess.
void Engine::measure_with_guesses(const Trial& trial, Outcome& outcome,
                                  const std::function<std::vector<Guess>()>& guess_next) {
  const unsigned most_trials = search_threads_ - (trial.workload->is_trace() ? 1 : 0);  // One thread reads a trace.
  if (most_trials <= 1) return;
  Batch batch{{trial}, {&outcome}};
  std::vector<std::function<bool(const TrialResult&)>> may_follow(1);
  Bytes heaps = heap_of(trial);
  for (Guess& guess : guess_next()) {
    Outcome& guessed = outcome_of(guess.trial);
    if (guessed.is_known() || std::ranges::count(batch.outcomes, &guessed) > 0) continue;
    heaps += heap_of(guess.trial);
    if (heaps > kMostHeapTogether) break;
    batch.trials.push_back(std::move(guess.trial));
    batch.outcomes.push_back(&guessed);
    may_follow.push_back(std::move(guess.may_follow));
    if (batch.trials.size() == most_trials) break;
  }
  if (batch.trials.size() == 1) return;

  std::vector<std::atomic<bool>> ruled_out(batch.trials.size());
  const auto keep = [&](std::size_t index, const TrialResult& result) {
    batch.outcomes[index]->result = result;
    if (index != 0) return;
    for (std::size_t guess = 1; guess < ruled_out.size(); ++guess) ruled_out[guess] = !may_follow[guess](result);
  };
  Evaluation evaluation{.trials = batch.trials,
                        .derivation = derivation_,
                        .make_observer = measuring(batch.trials, keep),
                        .is_abandoned = [&](std::size_t index) { return ruled_out[index].load(); }};
  simulate(evaluation, search_threads_);
  remember_input_errors(evaluation, batch);
}

void Engine::remember_input_errors(const Evaluation& evaluation, const Batch& batch) {
  for (const auto& [trial, failure] : evaluation.failures) {
    Outcome& outcome = *batch.outcomes[trial];
    if (!outcome.result && is_input_error(failure)) outcome.input_error = failure;
  }
}

void Engine::simulate(Evaluation& evaluation, unsigned threads) {
  const std::vector<EventsId> events = identify_events(evaluation.trials);
  for (auto groups = group_trials(evaluation, events); !groups.empty();
       groups = std::exchange(evaluation.diverged, {})) {
    std::ranges::sort(groups);  // They were listed as their simulations ended.
    simulations_ += groups.size();
    run_passes(form_passes(evaluation, groups, events), threads);
  }
}

unsigned host_processors() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(std::thread::hardware_concurrency(), 1U);
}

}  // namespace gcsim
