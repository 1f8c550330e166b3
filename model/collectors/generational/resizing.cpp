#include "model/collectors/generational/resizing.h"

#include <algorithm>
#include <utility>

#include "model/collectors/generational/initial_sizes.h"

namespace gcsim {

Bytes capacity_leaving(unsigned free_percent, Bytes used, Bytes least) {
  if (free_percent >= 100) return truncate_to_bytes(0x1p62);
  return std::max(least, truncate_to_bytes(as_number(used) / (1.0 - free_percent / 100.0)));
}

Bytes old_growth_for(Bytes wanted, Bytes least_step, OldUsage old) {
  const Bytes uncommitted = old.max - old.capacity;
  const Bytes needed = align_up(wanted, kPageSize);
  const Bytes step = align_up(least_step, kPageSize);
  return step > needed && step <= uncommitted ? step : std::min(needed, uncommitted);
}

Bytes OldSizing::new_capacity(OldUsage old, Bytes capacity_before_pause, const JvmSetup& jvm) {
  const Flags& flags = jvm.flags;
  const unsigned percent = std::exchange(shrink_percent_, 0);
  const Bytes low = capacity_leaving(flags.min_heap_free_ratio, old.used, jvm.geometry.old.initial);
  const Bytes high = capacity_leaving(flags.max_heap_free_ratio, old.used, jvm.geometry.old.initial);

  if (old.capacity < low) {
    const Bytes lack = low - old.capacity;
    return lack < flags.min_heap_delta_bytes ? old.capacity : old.capacity + old_growth_for(lack, {}, old);
  }

  Bytes shrink;
  if (old.capacity > high) {
    shrink = flags.shrink_heap_in_steps ? (old.capacity - high) / 100 * percent : old.capacity - high;
    shrink_percent_ = percent == 0 ? 10 : std::min(4 * percent, 100U);
  }
  // What it grew for promotion in this pause is given back.
  shrink = std::max(shrink, std::min(excess(old.capacity, capacity_before_pause), old.capacity - low));
  return shrink < flags.min_heap_delta_bytes ? old.capacity : old.capacity - align_down(shrink, kPageSize);
}

void resize_young(GenerationalHeap& heap, Bytes old_capacity, std::size_t threads, const JvmSetup& jvm) {
  if (!heap.from.empty() || !heap.to.empty()) return;
  const Flags& flags = jvm.flags;
  const Bytes size = heap.young_capacity() + heap.to.capacity();
  const Bytes wanted = std::clamp(
      align_up(old_capacity / flags.new_ratio + flags.new_size_thread_increase * threads, kGenerationAlignment),
      jvm.geometry.young.initial, jvm.geometry.young.max);
  if (wanted == size || (wanted < size && !heap.eden.empty())) return;

  Bytes survivor = serial_survivor_size(wanted, flags.survivor_ratio);
  if (jvm.jdk.serial.caps_eden) {
    const Bytes most = jvm.geometry.young.max;
    const Bytes largest_eden = most - 2 * serial_survivor_size(most, flags.survivor_ratio);
    survivor += align_up(excess(wanted - 2 * survivor, largest_eden), 2 * kSpaceAlignment) / 2;
  }
  if (wanted - 2 * survivor < heap.eden.used()) {
    const Bytes beside_eden = wanted - align_up(heap.eden.used(), kSpaceAlignment);
    survivor = std::max(align_down(beside_eden / 2, kSpaceAlignment), kSpaceAlignment);
  }
  heap.eden.end = heap.young_bottom + to_words(wanted - 2 * survivor);
  heap.from = Space::of(heap.eden.end, to_words(survivor));
  heap.to = Space::of(heap.from.end, to_words(survivor));
}

}  // namespace gcsim
