#include "sim/workloads/generator.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "sim/workloads/mutator.h"
#include "sim/workloads/population.h"
#include "sim/workloads/program_threads.h"

namespace gcsim {
namespace {

constexpr std::size_t kBatchSize = 2048;

// One run of a phase that has threads. Time passes in step with the bytes allocated.
class RunningPhase {
 public:
  RunningPhase(const Phase& phase, Mutator& mutator)
      : phase_(&phase), start_bytes_(mutator.allocated()), start_time_(mutator.now()) {
    double bytes = phase.allocate ? static_cast<double>(phase.allocate->draw(mutator.random())) : 0;
    if (phase.duration) nanoseconds_ = static_cast<double>(phase.duration->draw(mutator.random()));
    if (!phase.allocate) bytes = std::round(nanoseconds_ * phase.bytes_per_second / 1e9);
    if (!phase.duration && bytes > 0) nanoseconds_ = bytes * 1e9 / phase.bytes_per_second;
    end_bytes_ = start_bytes_ + Bytes{static_cast<std::uint64_t>(std::min(bytes, kLongest))};
    if (bytes == 0) return;

    nanoseconds_per_byte_ = nanoseconds_ / bytes;
    std::size_t first_thread = 0;
    for (const ThreadGroup& group : phase.threads) {
      if (group.share > 0) groups_.push_back({&group, first_thread});
      first_thread += group.count;
    }
  }

  [[nodiscard]] bool is_over(const Mutator& mutator) const { return mutator.allocated() >= end_bytes_; }

  [[nodiscard]] bool is_faster_than_allocation() const {
    return !groups_.empty() && nanoseconds_per_byte_ * 1000 < static_cast<double>(Mutator::kAllocationCost.count);
  }

  // The group that is furthest behind its share lets its next thread allocate for a moment.
  void take_turn(Mutator& mutator, std::span<const ThreadId> threads,
                 std::span<const std::unique_ptr<Population>> populations) {
    RunningGroup& running = *std::ranges::min_element(groups_, {}, &RunningGroup::progress);
    const ThreadGroup& group = *running.group;
    mutator.switch_to(threads[running.first_thread + running.next_member]);
    if (++running.next_member == group.count) running.next_member = 0;

    const Bytes start = mutator.allocated();
    const Bytes end = std::min(start + group.turn, end_bytes_);
    while (mutator.allocated() < end) {
      const ThreadGroup::Run run = group.runs[group.choice.pick(mutator.random()())];
      populations[run.kind]->add_objects(run.objects, end_bytes_);
    }
    running.progress += static_cast<double>((mutator.allocated() - start).count) / group.share;
    mutator.end_turn(
        time_after(static_cast<double>((mutator.allocated() - start_bytes_).count) * nanoseconds_per_byte_));
  }

  void finish(Mutator& mutator, std::span<const std::unique_ptr<Population>> populations) const {
    for (const ThreadGroup& group : phase_->threads) {
      for (const ThreadGroup::Run& run : group.runs) populations[run.kind]->end_phase();
    }
    mutator.end_phase(time_after(nanoseconds_));
  }

 private:
  // Bounds the far tail of a random length, so that no clock overflows.
  static constexpr double kLongest = 0x1p55;

  struct RunningGroup {
    const ThreadGroup* group;
    std::size_t first_thread;
    std::uint32_t next_member = 0;
    double progress = 0;  // Its bytes over its share.
  };

  [[nodiscard]] Duration time_after(double nanoseconds) const {
    return start_time_ + Duration{static_cast<Duration::rep>(std::min({nanoseconds, nanoseconds_, kLongest}))};
  }

  const Phase* phase_;
  Bytes start_bytes_;
  Bytes end_bytes_;
  Duration start_time_;
  double nanoseconds_ = 0;
  double nanoseconds_per_byte_ = 0;
  std::vector<RunningGroup> groups_;
};

class Generator final : public EventSource {
 public:
  Generator(std::shared_ptr<const Workload> workload, std::uint64_t seed)
      : workload_(std::move(workload)), expected_bytes_(expected_totals(workload_->program).bytes), mutator_(seed) {
    for (const ObjectFamily& kind : workload_->kinds) populations_.push_back(make_population(kind, mutator_));
    path_.push_back({&workload_->program});
  }

  std::span<const Event> next_batch() override {
    mutator_.start_batch();
    while (mutator_.events().size() < kBatchSize && mutator_.dead_runs()->size() < kBatchSize) {
      if (mutator_.drop_due(kBatchSize)) continue;
      if (path_.empty()) break;
      step();
    }
    return mutator_.events();
  }

  [[nodiscard]] std::string locate(std::size_t index_in_batch) const override {
    return keep_locations(0)(index_in_batch);
  }

  [[nodiscard]] Locator keep_locations(std::size_t /*batch_size*/) const override {
    return [runs = mutator_.dead_runs()](std::size_t index) { return runs->locate(index); };
  }

  void allow_folds() override { mutator_.allow_folds(); }
  [[nodiscard]] std::shared_ptr<const Folds> folds_at(std::size_t /*index_in_batch*/) const override {
    return mutator_.dead_runs();
  }

  [[nodiscard]] std::optional<double> progress() const override {
    return path_.empty() ? 1 : std::min(1.0, as_number(mutator_.allocated()) / (expected_bytes_ + 1));
  }

  [[nodiscard]] TraceInfo info() const override { return info_of(*workload_); }

  [[nodiscard]] std::vector<std::string> warnings() const override {
    if (!too_fast_) return {};
    return {fmt::format("a phase allocates more than {:.1f}g/s, so costs.allocate_byte sets its pace, not its rate",
                        1e12 / static_cast<double>(Mutator::kAllocationCost.count * kGiB.count))};
  }

 private:
  // A phase that has begun.
  struct Visit {
    const Phase* phase;
    std::uint64_t repeats_done = 0;
    std::size_t parts_begun = 0;  // A phase with threads is its own single part.
  };

  // Does one thing, since objects may be due before the next.
  void step() {
    if (!phase_) {
      walk_phases();
    } else if (!phase_->is_over(mutator_)) {
      phase_->take_turn(mutator_, threads_.running(), populations_);
    } else {
      phase_->finish(mutator_, populations_);
      phase_.reset();
    }
  }

  void walk_phases() {
    Visit& visit = path_.back();
    const Phase& phase = *visit.phase;
    if (visit.repeats_done == phase.repeat) {
      path_.pop_back();
    } else if (visit.parts_begun < phase.phases.size()) {
      path_.push_back({&phase.phases[visit.parts_begun++]});
    } else if (visit.parts_begun == 0) {
      ++visit.parts_begun;
      threads_.begin(phase, [&](ThreadId ending) { mutator_.exit(ending); });
      too_fast_ |= phase_.emplace(phase, mutator_).is_faster_than_allocation();
    } else {
      if (phase.gc) mutator_.request_gc(*phase.gc);
      ++visit.repeats_done;
      visit.parts_begun = 0;
    }
  }

  std::shared_ptr<const Workload> workload_;
  double expected_bytes_;
  Mutator mutator_;
  std::vector<std::unique_ptr<Population>> populations_;
  std::vector<Visit> path_;  // From the whole program to the phase that is running.
  std::optional<RunningPhase> phase_;
  ProgramThreads threads_;
  bool too_fast_ = false;
};

}  // namespace

TraceInfo info_of(const Workload& workload) {
  return {.version = TraceVersion::shapes,
          .named_threads = name_threads(workload.program),
          .guessed_shapes = workload.guesses_shapes};
}

std::unique_ptr<EventSource> generate(std::shared_ptr<const Workload> workload, std::uint64_t seed) {
  return std::make_unique<Generator>(std::move(workload), seed);
}

}  // namespace gcsim
