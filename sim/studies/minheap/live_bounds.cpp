#include "sim/studies/minheap/live_bounds.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "sim/inspection/live_heap.h"
#include "sim/traces/events/run_events.h"

namespace gcsim {
namespace {

constexpr Bytes kLargeObject = 512 * kKiB;  // Half of the smallest region.
constexpr std::size_t kMostSteps = 1 << 21;

class LiveSurvey {
 public:
  explicit LiveSurvey(const ObjectLayout& layout)
      : heap_(layout, [this](const Lifespan& life) { count_death(life); }) {}

  LiveBounds run(EventSource& source) && {
    const TraceInfo info = source.info();
    for (auto batch = source.next_batch(); !batch.empty(); batch = source.next_batch()) {
      run_events(heap_, batch, source, info.version);
      note_events(batch);
    }
    heap_.collect();
    heap_.objects().for_each_settled([this](Oop oop) { count_size(to_bytes(heap_.objects()[oop].size())); });
    bounds_.allocated = heap_.allocated();
    bounds_.warnings = source.warnings();
    if (info.archive) bounds_.archive = info.archive->size;
    sum_up();
    return std::move(bounds_);
  }

 private:
  struct Step {
    Bytes died;
    Bytes largest_object;
  };

  Step& step_at(Bytes moment) {
    for (; (moment.count >> shift_) >= kMostSteps; ++shift_) {
      std::vector<Step> longer((steps_.size() + 1) / 2);
      for (std::size_t i = 0; i < steps_.size(); ++i) {
        longer[i / 2] = {longer[i / 2].died + steps_[i].died,
                         std::max(longer[i / 2].largest_object, steps_[i].largest_object)};
      }
      steps_ = std::move(longer);
    }
    const std::size_t index = moment.count >> shift_;
    if (index >= steps_.size()) steps_.resize(index + 1);
    return steps_[index];
  }

  void count_size(Bytes size) {
    if (size >= kLargeObject) {
      ++bounds_.large_objects[size];
    } else {
      bounds_.largest_small_object = std::max(bounds_.largest_small_object, size);
    }
  }

  void count_death(const Lifespan& life) {
    step_at(life.death).died += life.size;
    count_size(life.size);
  }

  void note_events(std::span<const Event> batch) {
    constexpr Bytes kMostHeader{32};
    Bytes largest;
    for (const Event& event : batch) {
      if (event.kind == EventKind::work) {
        bounds_.worked += Duration{static_cast<Duration::rep>(event.subject)};
      } else if (event.kind == EventKind::ref) {
        const ReferenceDetail reference = ReferenceDetail::of(event);
        bounds_.has_finalizers |= reference.kind == ReferenceKind::final;
        bounds_.has_phantoms |= reference.kind == ReferenceKind::phantom;
        largest = std::max(largest, to_bytes(heap_.layout().size_of(reference.kind, reference.added())));
      } else if (allocates(event.kind)) {
        largest = std::max(largest, kMostHeader + Bytes{event.operand + kBytesPerWord * event.detail});
      }
    }
    Step& step = step_at(heap_.allocated());
    step.largest_object = std::max(step.largest_object, largest);
  }

  // In a step, at most what is allocated by its end is alive, less what died before it. At its start, at least what was
  // allocated before it is, less what had died; an object that is half allocated then will be whole before more die.
  void sum_up() {
    step_at(bounds_.allocated);
    bounds_.step = Bytes{std::uint64_t{1} << shift_};
    Bytes died;
    Bytes start;
    for (const Step& step : steps_) {
      const Bytes end = std::min(start + bounds_.step, bounds_.allocated);
      bounds_.least_peak = std::max(bounds_.least_peak, excess(start, died + bounds_.archive));
      bounds_.rests.push_back({excess(end, died), excess(start, died + step.died), step.largest_object});
      died += step.died;
      start = end;
    }
    for (std::size_t i = bounds_.rests.size() - 1; i > 0; --i) {
      const LiveBounds::Rest& later = bounds_.rests[i];
      LiveBounds::Rest& rest = bounds_.rests[i - 1];
      rest = {std::max(rest.most_live, later.most_live), std::min(rest.least_live, later.least_live),
              std::max(rest.largest_object, later.largest_object)};
    }
  }

  LiveHeap heap_;
  unsigned shift_ = 13;
  std::vector<Step> steps_;
  LiveBounds bounds_;
};

}  // namespace

const LiveBounds::Rest& LiveBounds::from(Bytes moment) const {
  return rests[std::min<std::size_t>(moment / step, rests.size() - 1)];
}

LiveBounds find_live_bounds(EventSource& source, const ObjectLayout& layout) { return LiveSurvey(layout).run(source); }

}  // namespace gcsim
