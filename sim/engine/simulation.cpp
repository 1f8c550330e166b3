#include "sim/engine/simulation.h"

#include <algorithm>
#include <utility>

#include "model/events/listener_group.h"
#include "sim/engine/replay.h"

namespace gcsim {
namespace {

struct DerivedTrial {
  std::size_t index;
  std::unique_ptr<TrialObserver> observer;
  std::unique_ptr<Deriver> deriver;
};

class Simulation final : public EventConsumer, private Listener {
 public:
  Simulation(Evaluation& evaluation, const TrialGroup& group) : evaluation_(evaluation) {
    const JvmConfig& simulated = *evaluation.trials[group.front()].config;
    for (const std::size_t index : group) {
      const Trial& trial = evaluation.trials[index];
      if (evaluation.derivation && *trial.config != simulated) {
        derived_.push_back(
            {index, evaluation.make_observer(index), evaluation.derivation->make_deriver(simulated, *trial.config)});
      } else {
        listeners_.add(identical_.emplace_back(evaluation.make_observer(index))->listener());
      }
    }
    listeners_.add(*this);
    replay_.emplace(simulated, listeners_);
  }

  bool feed(std::span<const Event> events, const EventSource& source) override {
    constexpr std::size_t kEventsBetweenReports = 1 << 16;
    const bool alive = replay_->feed(events, source);
    if ((unreported_events_ += events.size()) >= kEventsBetweenReports) report(source.progress().value_or(0));
    return alive && !(derived_.empty() && std::ranges::all_of(identical_, &TrialObserver::has_seen_enough));
  }

  void finish(const EventSource& source) override {
    const RunRecord record = replay_->finish();
    keep_those_that_agree([&](const DerivedTrial& trial) { return trial.deriver->judge_end(record); });
    for (const auto& observer : identical_) observer->finish(record, source);
    for (const DerivedTrial& trial : derived_) trial.observer->finish(record, source);
    report(1);
    const std::scoped_lock lock(evaluation_.mutex);
    evaluation_.diverged.insert(evaluation_.diverged.end(), diverged_.begin(), diverged_.end());
  }

 private:
  template <class Judge>
  void keep_those_that_agree(const Judge& judge) {
    TrialGroup differing;
    for (DerivedTrial& trial : derived_) {
      const Deriver::Verdict verdict = judge(trial);
      if (verdict == Deriver::Verdict::agrees) continue;
      (verdict == Deriver::Verdict::differs ? differing : diverged_.emplace_back()).push_back(trial.index);
      trial.observer.reset();
    }
    if (!differing.empty()) diverged_.push_back(std::move(differing));
    std::erase_if(derived_, [](const DerivedTrial& trial) { return !trial.observer; });
  }

  void on_collection(const CollectionRecord& collection) override {
    keep_those_that_agree([&](const DerivedTrial& trial) {
      copy_ = collection;
      const Deriver::Verdict verdict = trial.deriver->derive_collection(copy_);
      if (verdict == Deriver::Verdict::agrees) trial.observer->listener().on_collection(copy_);
      return verdict;
    });
  }

  void on_cycle(const CycleRecord& cycle) override {
    keep_those_that_agree([&](const DerivedTrial& trial) {
      CycleRecord copy = cycle;
      const Deriver::Verdict verdict = trial.deriver->derive_cycle(copy);
      if (verdict == Deriver::Verdict::agrees) trial.observer->listener().on_cycle(copy);
      return verdict;
    });
  }

  void on_event(const GcEvent& event) override {
    for (const DerivedTrial& trial : derived_) trial.deriver->on_event(event);
  }

  void on_pause(const PauseRecord& pause) override {
    for (const DerivedTrial& trial : derived_) trial.observer->listener().on_pause(pause);
  }

  void report(double progress) {
    unreported_events_ = 0;
    const double done = progress * static_cast<double>(identical_.size() + derived_.size());
    const std::scoped_lock lock(evaluation_.mutex);
    evaluation_.on_progress(evaluation_.trials_done += done - std::exchange(reported_, done));
  }

  Evaluation& evaluation_;
  std::vector<std::unique_ptr<TrialObserver>> identical_;  // To the simulated trial, which is among them.
  std::vector<DerivedTrial> derived_;
  std::vector<TrialGroup> diverged_;
  CollectionRecord copy_;  // Kept for its memory.
  ListenerGroup listeners_;
  std::optional<Replay> replay_;
  std::size_t unreported_events_ = 0;
  double reported_ = 0;
};

}  // namespace

void Evaluation::fail(const TrialGroup& group, const std::exception_ptr& failure) {
  const std::scoped_lock lock(mutex);
  failures.try_emplace(group.front(), failure);
}

bool Evaluation::wants(const TrialGroup& group) {
  const std::scoped_lock lock(mutex);
  return (failures.empty() || group.front() < failures.begin()->first) && !std::ranges::all_of(group, is_abandoned);
}

void Evaluation::rethrow_lowest_failure() const {
  if (!failures.empty()) std::rethrow_exception(failures.begin()->second);
}

std::unique_ptr<EventConsumer> start_simulation(Evaluation& evaluation, const TrialGroup& group) {
  return std::make_unique<Simulation>(evaluation, group);
}

}  // namespace gcsim
