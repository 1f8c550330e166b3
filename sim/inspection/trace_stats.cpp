#include "sim/inspection/trace_stats.h"

#include <algorithm>
#include <bit>
#include <utility>

#include <absl/container/flat_hash_map.h>

#include "model/base/layout.h"
#include "sim/inspection/live_heap.h"
#include "sim/traces/events/allocation.h"
#include "sim/traces/events/run_events.h"

namespace gcsim {
namespace {

// Live bytes and time at evenly spaced moments. When the trace outgrows them, every other one is given up.
class LiveCurve {
 public:
  void add_birth(Bytes moment, Bytes size) {
    while (step_of(moment) >= kSteps) coarsen();
    steps_[step_of(moment)].born += size;
  }
  void add_death(Bytes moment, Bytes size) { steps_[step_of(moment)].died += size; }
  void add_work(Bytes moment, Duration time) { steps_[step_of(moment)].work += time; }

  [[nodiscard]] std::vector<LiveSample> samples(Bytes end) const {
    std::vector<LiveSample> samples;
    LiveSample sample{};
    for (std::size_t i = 0; i <= step_of(end); ++i) {
      sample = {std::min(end, Bytes{i << shift_}), sample.work + steps_[i].work,
                sample.live + steps_[i].born - steps_[i].died};
      samples.push_back(sample);
    }
    return samples;
  }

 private:
  static constexpr std::size_t kSteps = 1025;

  struct Step {
    Bytes born;
    Bytes died;
    Duration work{};
  };

  [[nodiscard]] std::size_t step_of(Bytes moment) const {
    return (moment.count + (std::uint64_t{1} << shift_) - 1) >> shift_;
  }

  void coarsen() {
    for (std::size_t i = 1; i < kSteps; ++i) {
      const Step moved = std::exchange(steps_[i], {});
      Step& step = steps_[(i + 1) / 2];
      step = {step.born + moved.born, step.died + moved.died, step.work + moved.work};
    }
    ++shift_;
  }

  std::array<Step, kSteps> steps_;
  unsigned shift_ = 3;
};

class Measurer {
 public:
  explicit Measurer(const ObjectLayout& layout)
      : heap_(layout, [this](const Lifespan& lifespan) { count_death(lifespan); }) {}

  TraceStats run(EventSource& source) && {
    const TraceVersion version = source.info().version;
    switch_to(0);
    for (auto batch = source.next_batch(); !batch.empty(); batch = source.next_batch()) {
      // Counting comes first, since the heap may report a death as soon as it has had the birth. What is counted of a
      // bad event is never shown.
      for (const Event& event : batch) count(event);
      run_events(heap_, batch, source, version);
    }
    heap_.collect();
    heap_.objects().for_each_settled([this](Oop ref) { stats_.live.add(to_bytes(heap_.objects()[ref].size())); });
    list_sizes();
    list_survivors();
    stats_.live_samples = live_curve_.samples(stats_.allocated.bytes);
    stats_.info = source.info();
    // Thread 0 runs at the start whether or not the program has one.
    if (!main_thread_named_ && stats_.threads.size() > 1 && stats_.threads.front().allocated.objects == 0) {
      stats_.threads.erase(stats_.threads.begin());
    }
    return std::move(stats_);
  }

 private:
  using ByPowerOfTwo = std::array<ObjectCount, 65>;

  void count(const Event& event) {
    ++stats_.events[static_cast<std::size_t>(event.kind)];
    if (allocates(event.kind)) {
      count_object(allocated_by(event, heap_.layout()));
    } else if (event.kind == EventKind::work) {
      const Duration time = without_overflow(event.subject);
      stats_.work += time;
      live_curve_.add_work(stats_.allocated.bytes, time);
    } else if (event.kind == EventKind::thread) {
      main_thread_named_ = main_thread_named_ || event.subject == 0;
      switch_to(event.subject);
    }
  }

  // A time that would overflow is one that the heap is about to refuse.
  [[nodiscard]] Duration without_overflow(std::uint64_t nanoseconds) const {
    return Duration{std::min(nanoseconds, static_cast<std::uint64_t>((Duration::max() - stats_.work).count()))};
  }

  void count_object(Bytes size) {
    stats_.allocated.add(size);
    thread_->allocated.add(size);
    by_size_[std::bit_width(size.count - 1)].add(size);
    live_curve_.add_birth(stats_.allocated.bytes, size);
  }

  void count_death(const Lifespan& lifespan) {
    by_age_at_death_[std::bit_width((lifespan.death - lifespan.birth).count)].add(lifespan.size);
    live_curve_.add_death(lifespan.death, lifespan.size);
  }

  void switch_to(std::uint64_t thread) {
    const auto [entry, is_new] = thread_indices_.try_emplace(thread, stats_.threads.size());
    if (is_new) stats_.threads.push_back({thread});
    thread_ = &stats_.threads[entry->second];
  }

  [[nodiscard]] Bytes smallest_object() const { return to_bytes(heap_.layout().smallest_instance()); }

  void list_sizes() {
    std::uint64_t left = stats_.allocated.objects;
    for (std::size_t power = std::bit_width(smallest_object().count - 1); left > 0; ++power) {
      stats_.sizes.push_back({Bytes{std::uint64_t{1} << power}, by_size_[power]});
      left -= by_size_[power].objects;
    }
  }

  void list_survivors() {
    ObjectCount alive = stats_.allocated;
    for (std::size_t power = 0; std::cmp_less(power, std::bit_width(stats_.allocated.bytes.count)); ++power) {
      alive = {alive.objects - by_age_at_death_[power].objects, alive.bytes - by_age_at_death_[power].bytes};
      if (const Bytes age{std::uint64_t{1} << power}; age >= smallest_object()) stats_.survival.push_back({age, alive});
    }
  }

  TraceStats stats_;
  LiveHeap heap_;
  LiveCurve live_curve_;
  ByPowerOfTwo by_size_{};
  ByPowerOfTwo by_age_at_death_{};
  absl::flat_hash_map<std::uint64_t, std::size_t> thread_indices_;
  ThreadStats* thread_ = nullptr;
  bool main_thread_named_ = false;
};

}  // namespace

Percentages ObjectCount::share_of(const ObjectCount& all) const {
  return {100 * static_cast<double>(objects) / static_cast<double>(all.objects),
          100 * as_number(bytes) / as_number(all.bytes)};
}

TraceStats measure_trace(EventSource& source, const ObjectLayout& layout) { return Measurer{layout}.run(source); }

}  // namespace gcsim
