#include "sim/studies/sweep/execution.h"

#include <mutex>
#include <set>

#include "model/events/listener_group.h"
#include "sim/engine/estimate.h"
#include "sim/recorder/trace_limits.h"

namespace gcsim {
namespace {

// What the runs of a study share.
struct StudyOutput {
  const Plan& plan;
  const StudyTables tables;
  RunStore& store;

  std::mutex mutex{};
  std::set<std::string> caveats{};

  void add_caveat(const std::string& caveat) {
    const std::scoped_lock lock(mutex);
    if (caveats.insert(caveat).second) store.add_caveat(caveat);
  }
};

// Checks one run, and writes its rows.
class RunObserver final : public TrialObserver, private Listener {
 public:
  RunObserver(StudyOutput& output, std::uint64_t run)
      : output_(output),
        setting_(output.plan.setting_of(run)),
        recorder_(output.tables, output.plan.label_of(run), *setting_.config, output.store) {
    listeners_.add(recorder_.listener());
    listeners_.add(*this);
  }

  Listener& listener() override { return listeners_; }

  void finish(const RunRecord& record, const EventSource& source) override {
    for (const std::string& caveat : output_.plan.traces.after_run(setting_, source, smallest_eden_.size())) {
      output_.add_caveat(caveat);
    }
    recorder_.finish(record);
  }

 private:
  void on_collection(const CollectionRecord& collection) override { smallest_eden_.note(collection); }

  StudyOutput& output_;
  const Setting& setting_;
  RunRecorder recorder_;
  ListenerGroup listeners_;
  SmallestEden smallest_eden_;
};

}  // namespace

std::vector<std::string> execute(const Plan& plan, std::span<const std::uint64_t> runs, Engine& engine, RunStore& store,
                                 const Engine::Progress& on_progress) {
  StudyOutput output{plan, {plan.manifest.study.axes, plan.manifest.details}, store};
  std::vector<Trial> trials;
  trials.reserve(runs.size());
  for (const std::uint64_t run : runs) trials.push_back(plan.trial_of(run));
  engine.run(
      trials, [&](std::size_t trial) { return std::make_unique<RunObserver>(output, runs[trial]); }, on_progress);
  return {output.caveats.begin(), output.caveats.end()};
}

std::optional<double> estimate_run_seconds(const Plan& plan) {
  const std::set<std::uint64_t> sample{1, (plan.manifest.runs + 1) / 2, plan.manifest.runs};
  double sum = 0;
  for (const std::uint64_t run : sample) {
    const std::optional<double> seconds = estimate_seconds(plan.trial_of(run));
    if (!seconds) return std::nullopt;
    sum += *seconds;
  }
  return sum / static_cast<double>(sample.size());
}

}  // namespace gcsim
