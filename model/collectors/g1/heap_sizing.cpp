#include "model/collectors/g1/heap_sizing.h"

#include <algorithm>
#include <utility>

#include "model/collectors/g1/g1_flags.h"

namespace gcsim {
namespace {

double share_of(Duration part, Duration whole) { return part < whole ? to_seconds(part) / to_seconds(whole) : 1; }

}  // namespace

Bytes capacity_for_use(Bytes capacity, Bytes used, const JvmSetup& jvm) {
  const GenerationSizes& heap = jvm.geometry.old;
  const auto leaving_free = [&](unsigned percent) {
    return percent == 100 ? heap.max : std::min(truncate_to_bytes(as_number(used) / (1 - percent / 100.0)), heap.max);
  };
  const Bytes least = leaving_free(jvm.flags.min_heap_free_ratio);
  return capacity < least ? least : std::min(capacity, std::max(leaving_free(jvm.flags.max_heap_free_ratio), heap.min));
}

void GrowthByPauseShare::record_pause(Duration start, Duration end) {
  Duration paused = end - start;
  last_share_ = share_of(paused, end - recent_.back().end);
  for (auto each = recent_.begin() + 1; each != recent_.end(); ++each) paused += each->length;
  long_share_ = share_of(paused, end - recent_.front().end);
  recent_.push_back({end, end - start});
  if (recent_.size() > kRemembered) recent_.pop_front();
}

Bytes GrowthByPauseShare::decide(Bytes capacity) {
  constexpr unsigned kTimesOverToGrow = 4;
  constexpr double kLowestLimit = 0.01;
  const Bytes half = jvm_.geometry.old.max / 2;
  // A small heap is quicker to grow.
  const double limit =
      capacity <= half ? std::max(kLowestLimit, goal() * as_number(capacity) / as_number(half)) : goal();
  if (capacity == jvm_.geometry.old.max) {
    watch_ = {};
    return {};
  }
  if (last_share_ > limit) {
    ++watch_.times_over;
    watch_.sum_over += last_share_;
  }
  const bool has_waited = watch_.pauses == kRemembered;
  if (watch_.times_over == kTimesOverToGrow || (has_waited && long_share_ > limit)) {
    const Watch watched = std::exchange(watch_, {});
    return amount(capacity, (has_waited ? long_share_ : watched.sum_over / watched.times_over) - limit);
  }
  if (watch_.times_over > 0 && ++watch_.pauses > kRemembered) watch_ = {};
  return {};
}

Bytes GrowthByPauseShare::amount(Bytes capacity, double over_limit) const {
  const GenerationSizes& heap = jvm_.geometry.old;
  const Bytes uncommitted = heap.max - capacity;
  const double goals = over_limit / goal();
  const double scale = goals < 1 ? std::max(goals, 0.2) : std::clamp(1 + (goals - 1.5) / 2, 1.0, 2.0);
  const Bytes usual = std::min(capacity, uncommitted * kG1ExpandByPercentOfAvailable.value_in(jvm_.flags) / 100);
  const Bytes wanted =
      capacity < heap.initial / 4 ? (heap.initial - capacity) / 2 : truncate_to_bytes(as_number(usual) * scale);
  return std::clamp(wanted, jvm_.geometry.region_size, uncommitted);
}

}  // namespace gcsim
