#include "sim/engine/engine.h"

#include <algorithm>
#include <exception>
#include <mutex>
#include <set>
#include <thread>
#include <utility>

#include <sched.h>

#include "reports/tables/listener_group.h"
#include "sim/engine/passes.h"
#include "sim/engine/simulation.h"
#include "sim/recorder/trace_limits.h"

namespace gcsim {
namespace {

// The JVMs of a pass are in memory together, and each takes at most about as much as its heap.
constexpr std::size_t kMostSimulationsInPass = 8;
constexpr Bytes kMostHeapInPass = 4 * kGiB;
constexpr std::size_t kMostTrialsInSimulation = 128;

std::uint64_t effective_seed(const Trial& trial) { return trial.workload->is_trace() ? 0 : trial.seed; }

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
    for (const TrialGroup* group : groups) {
      const Bytes eden = evaluation.trials[group->front()].config->geometry.initial_eden();
      require_fine_enough(source->info(), first.workload->trace, eden);
    }
    return source;
  }};
  for (const TrialGroup* group : reading.groups) {
    pass.consumers.emplace_back([&evaluation, group] { return start_simulation(evaluation, *group); });
  }
  return pass;
}

std::vector<Pass> form_passes(Evaluation& evaluation, std::span<const TrialGroup> groups,
                              std::span<const EventsId> events) {
  std::vector<SharedReading> readings;
  std::map<EventsId, std::size_t> open_readings;
  for (const TrialGroup& group : groups) {
    const HeapGeometry& geometry = evaluation.trials[group.front()].config->geometry;
    const Bytes heap = geometry.young.max + geometry.old.max;
    const auto [found, is_new] = open_readings.try_emplace(events[group.front()]);
    if (is_new || readings[found->second].groups.size() == kMostSimulationsInPass ||
        readings[found->second].heaps + heap > kMostHeapInPass) {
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

// Measures a trial, beside any observer of its own.
class MeasuringObserver final : public TrialObserver {
 public:
  MeasuringObserver(const Trial& trial, std::function<void(TrialResult)> on_result)
      : meter_(trial.warm_up),
        own_(trial.make_observer ? trial.make_observer() : nullptr),
        on_result_(std::move(on_result)) {
    listeners_.add(meter_);
    if (own_) listeners_.add(own_->listener());
  }

  Listener& listener() override { return listeners_; }

  void finish(const RunRecord& record, const EventSource& source) override {
    if (own_) own_->finish(record, source);
    on_result_(meter_.finish(record, source));
  }

 private:
  TrialMeter meter_;
  std::unique_ptr<TrialObserver> own_;
  std::function<void(TrialResult)> on_result_;
  ListenerGroup listeners_;
};

}  // namespace

Engine::Engine(unsigned threads, std::optional<Derivation> derivation)
    : threads_(threads), derivation_(std::move(derivation)) {}

std::vector<TrialResult> Engine::evaluate(std::span<const Trial> trials) {
  std::vector<Trial> to_run;
  std::set<Key> listed;
  std::mutex mutex;
  for (const Trial& trial : trials) {
    const bool is_new = !known_.contains(key_of(trial)) && listed.insert(key_of(trial)).second;
    if (!is_new && !trial.make_observer) continue;
    const auto remember = [this, &mutex, &trial](const TrialResult& result) {
      const std::scoped_lock lock(mutex);
      known_.try_emplace(key_of(trial), result);
    };
    to_run.emplace_back(trial).make_observer = [&trial, remember] {
      return std::make_unique<MeasuringObserver>(trial, remember);
    };
  }
  run(to_run, [](double /*trials_done*/) {});
  std::vector<TrialResult> results;
  results.reserve(trials.size());
  for (const Trial& trial : trials) results.push_back(known_.at(key_of(trial)));
  return results;
}

TrialResult Engine::evaluate(const Trial& trial, const std::function<std::vector<Trial>()>& guess_next) {
  if (threads_ == 1 || known_.contains(key_of(trial))) return evaluate({&trial, 1}).front();
  try {
    std::vector<Trial> trials{trial};
    std::set<Key> listed{key_of(trial)};
    for (Trial& guess : guess_next()) {
      if (trials.size() == threads_) break;
      Key key = key_of(guess);
      if (!known_.contains(key) && listed.insert(std::move(key)).second) {
        trials.push_back(std::move(guess));
      }
    }
    return evaluate(trials).front();
  } catch (const std::exception&) {
    // Only a failure of the trial itself may show, since one thread would have met no other.
    return evaluate({&trial, 1}).front();
  }
}

Engine::Key Engine::key_of(const Trial& trial) {
  return {trial.workload->identity(), effective_seed(trial), trial.warm_up, *trial.config};
}

void Engine::run(std::span<const Trial> trials, const Progress& on_progress) {
  Evaluation evaluation{trials, derivation_, on_progress};
  const std::vector<EventsId> events = identify_events(trials);
  for (auto groups = group_trials(evaluation, events); !groups.empty();
       groups = std::exchange(evaluation.diverged, {})) {
    std::ranges::sort(groups);  // They were listed as their simulations ended.
    simulations_ += groups.size();
    run_passes(form_passes(evaluation, groups, events), threads_);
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
