#include "sim/studies/tune/tried_runs.h"

#include <algorithm>
#include <array>
#include <mutex>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reports/measures/measures.h"
#include "reports/tables/runs_table.h"
#include "sim/recorder/trace_limits.h"

namespace gcsim {
namespace {

// How much full collections may mark before a run is given up.
struct Patience {
  double at_least = 0;
  double per_allocated = 0;
};

class RunWatcher final : public TrialObserver, private Listener {
 public:
  using Finish = std::function<void(const RunWatcher&, const RunRecord&, const EventSource&)>;

  RunWatcher(std::optional<Patience> patience, Finish on_finish)
      : patience_(patience), on_finish_(std::move(on_finish)) {}

  Listener& listener() override { return *this; }
  void finish(const RunRecord& record, const EventSource& source) override { on_finish_(*this, record, source); }
  [[nodiscard]] bool has_seen_enough() const override { return is_hopeless_; }

  [[nodiscard]] const RunMeter& meter() const { return meter_; }
  [[nodiscard]] Bytes smallest_eden() const { return smallest_eden_.size(); }
  // Only a marking tells what is alive, and the last may be long past.
  [[nodiscard]] Bytes alive() const {
    if (used_after_.empty()) return {};
    return std::max(most_marked_, std::ranges::min(std::span(used_after_).subspan(used_after_.size() * 3 / 4)));
  }

 private:
  void on_collection(const CollectionRecord& collection) override {
    meter_.on_collection(collection);
    smallest_eden_.note(collection);
    used_after_.push_back(collection.eden_after + collection.survivor_after + collection.old_after);
    most_marked_ = std::max(most_marked_, collection.marked);
    marked_ += as_number(collection.marked);
    const double allocated = as_number(meter_.so_far().freed_in_eden);
    if (patience_ && marked_ > patience_->at_least + patience_->per_allocated * allocated) is_hopeless_ = true;
  }
  void on_cycle(const CycleRecord& cycle) override {
    meter_.on_cycle(cycle);
    most_marked_ = std::max(most_marked_, cycle.marked);
  }
  void on_pause(const PauseRecord& pause) override { meter_.on_pause(pause); }

  std::optional<Patience> patience_;
  Finish on_finish_;
  RunMeter meter_;
  SmallestEden smallest_eden_;
  std::vector<Bytes> used_after_;
  Bytes most_marked_;
  double marked_ = 0;
  bool is_hopeless_ = false;
};

}  // namespace

std::span<const std::string> tried_axes() {
  static const std::array<std::string, 3> axes{"options", "more_alive_bytes", "delay_bytes"};
  return axes;
}

const Table<FinishedRun>& tried_runs_table() {
  static const Table<FinishedRun> table = kRuns.with_axes(tried_axes());
  return table;
}

TriedRuns::TriedRuns(Scenario scenario, Engine& engine)
    : scenario_(std::move(scenario)), trace_(scenario_.workload.peek()), engine_(engine) {}

void TriedRuns::report_to(RunMemory* memory, Engine::Progress on_progress) {
  memory_ = memory;
  on_progress_ = std::move(on_progress);
}

ConfiguredJvm TriedRuns::jvm_with(const OptionList& options) const {
  ConfiguredJvm jvm = configure(scenario_, parse_options(options, scenario_.jdk()));
  require_fine_enough(trace_, scenario_.workload.trace, eden_to_serve(jvm.config.geometry));
  return jvm;
}

std::vector<const TriedRun*> TriedRuns::get(std::span<const WantedRun> wanted, std::uint64_t limit) {
  std::vector<const TriedRun*> runs;
  std::vector<Trial> trials;
  std::vector<std::uint64_t> numbers;
  for (const WantedRun& each : wanted) {
    const std::pair key{jvm_with(each.options).config, each.shift};
    if (!numbers_.contains(key) && count() < limit) {
      const std::uint64_t number = numbers_[key] = count() + 1;
      const std::optional<TriedRun> known = memory_ != nullptr ? memory_->recall(number) : std::nullopt;
      entries_.push_back({each, known.value_or(TriedRun{})});
      if (!known) {
        trials.push_back({std::make_shared<const JvmConfig>(key.first),
                          std::make_shared<const WorkloadSource>(shifted(scenario_.workload, each.shift)),
                          label_of(number).seed.value()});
        numbers.push_back(number);
      }
    }
    const auto found = numbers_.find(key);
    runs.push_back(found == numbers_.end() ? nullptr : &entries_[found->second - 1].run);
  }
  if (!trials.empty()) simulate(trials, numbers);
  return runs;
}

RunLabel TriedRuns::label_of(std::uint64_t number) const {
  const auto& [options, shift] = entries_[number - 1].wanted;
  return {.run = number,
          .setting = number,
          .seed = scenario_.seed + (scenario_.workload.is_trace() ? 0 : shift.later_seed),
          .axis_values = {fmt::to_string(fmt::join(options, " ")), std::to_string(shift.more_alive.count),
                          std::to_string(shift.delay.count)}};
}

void TriedRuns::simulate(std::span<const Trial> trials, std::span<const std::uint64_t> numbers) {
  std::mutex mutex;
  const auto keep = [&](std::size_t index, const RunWatcher& watcher, const RunRecord& record,
                        const EventSource& source) {
    const std::uint64_t number = numbers[index];
    const JvmConfig& jvm = *trials[index].config;
    TriedRun run{.end = RunEnd::given_up, .heap = jvm.geometry.max_heap()};
    if (!watcher.has_seen_enough()) {
      const RunMeasures measures = watcher.meter().finish(record);
      run.end = measures.completed() ? RunEnd::completed : RunEnd::out_of_memory;
      run.alive = watcher.alive();
      for (const AnyMeasure& measure : kMeasures.all()) run.measures.push_back(measure.number(measures));
      tried_runs_table().append_row(run.row, "", {label_of(number), jvm, measures});
      run.caveats = source.warnings();
      const std::string& name = scenario_.workload.trace;
      for (std::string& caveat : trace_caveats(source.info(), name, jvm.jdk)) run.caveats.push_back(std::move(caveat));
      if (number == 1) {
        if (const auto caveat = judge_shrunk_eden(trace_, name, watcher.smallest_eden()))
          run.caveats.push_back(*caveat);
      }
      // The user's own options have that caveat, under any shift. No others are advised with it.
      const bool is_given = entries_[number - 1].wanted.options == entries_.front().wanted.options;
      if (!is_given && run.completed() && watcher.smallest_eden() < smallest_eden_for(trace_)) {
        run.end = RunEnd::eden_unserved;
      }
    }
    const std::scoped_lock lock(mutex);
    if (memory_ != nullptr) memory_->remember(number, run);
    entries_[number - 1].run = std::move(run);
  };
  std::optional<Patience> patience;
  if (numbers.front() > 1) {
    const TriedRun& first = entries_.front().run;
    patience = {2 * first.measures[kMeasures.marked.any().index].value_or(0) + 4 * as_number(first.alive),
                marked_per_allocated_};
  }
  const auto done = static_cast<double>(count() - trials.size());
  engine_.run(
      trials, [&](std::size_t index) { return std::make_unique<RunWatcher>(patience, std::bind_front(keep, index)); },
      [&](double more) { on_progress_(done + more); });
}

std::string TriedRuns::table() const {
  std::string text = tried_runs_table().info().header();
  for (const Entry& entry : entries_) text += entry.run.row;
  return text;
}

}  // namespace gcsim
