#include "model/spaces/tlab.h"

#include <algorithm>
#include <utility>

#include "model/base/layout.h"

namespace gcsim {
namespace {

// The end of a buffer is kept for the filler that retiring it leaves.
constexpr Words kReserve = kSmallestObject;

// On average a collection finds a buffer half used, and that half is the waste that the flag limits.
std::uint64_t target_refills(const Flags& flags) { return std::max(1U, 100 / (2 * flags.tlab_waste_target_percent)); }

double ratio(std::uint64_t part, std::uint64_t whole) { return static_cast<double>(part) / static_cast<double>(whole); }

}  // namespace

ThreadLocalAllocBuffer::ThreadLocalAllocBuffer(ThreadId thread, const Flags& flags, Bytes eden_capacity,
                                               unsigned allocating_threads)
    : thread_(thread), eden_share_(flags.tlab_allocation_weight) {
  const Words capacity = to_words(eden_capacity);
  set_desired_size(
      flags.tlab_size > Bytes{} ? to_words(flags.tlab_size) : capacity / (allocating_threads * target_refills(flags)),
      flags);
  eden_share_.sample(static_cast<float>(ratio(desired_size_.count * target_refills(flags), capacity.count)));
}

void ThreadLocalAllocBuffer::set_desired_size(Words size, const Flags& flags) {
  desired_size_ = std::min(std::max(size, to_words(flags.min_tlab_size) + kReserve), kLargestBuffer);
  refill_waste_limit_ = desired_size_ / flags.tlab_refill_waste_fraction;
}

Words ThreadLocalAllocBuffer::remaining() const { return has_buffer_ ? free() + kReserve : Words{}; }

std::optional<Address> ThreadLocalAllocBuffer::allocate_slowly(Words size, TlabSource& heap, const Flags& flags,
                                                               TlabRefillPath path) {
  if (!flags.use_tlab) return std::nullopt;
  if (path == TlabRefillPath::compiled && flags.fast_tlab_refill) {
    if (const std::optional<Address> address = refill_in_compiled_code(size, heap, flags)) return address;
  }
  return refill_in_runtime(size, heap, flags);
}

// Too much is left to throw away. The limit creeps up, so that a thread does not miss the same buffer for ever.
bool ThreadLocalAllocBuffer::keep_buffer(const Flags& flags) {
  if (free() <= refill_waste_limit_) return false;
  ++counters_.slow_allocations;
  refill_waste_limit_ += flags.tlab_waste_increment;
  return true;
}

// Models CollectedHeap::allocate_from_tlab_slow. A refill takes what is left of eden rather than start a collection.
std::optional<Address> ThreadLocalAllocBuffer::refill_in_runtime(Words size, TlabSource& heap, const Flags& flags) {
  if (keep_buffer(flags)) return std::nullopt;
  counters_.slow_waste += to_bytes(remaining());
  retire();

  const Words buffer_size = std::min(heap.largest_tlab(), desired_size_ + size);
  if (buffer_size < size + kReserve) return std::nullopt;
  ++counters_.refills;
  take_buffer(buffer_size, heap);
  refill_waste_limit_ = desired_size_ / flags.tlab_refill_waste_fraction;
  return bump(size);
}

// Models MacroAssembler::tlab_refill. What it counts before it gives up is counted again by the runtime, as in HotSpot.
std::optional<Address> ThreadLocalAllocBuffer::refill_in_compiled_code(Words size, TlabSource& heap,
                                                                       const Flags& flags) {
  if (keep_buffer(flags)) {
    const std::optional<Address> address = heap.allocate_tlab(size);
    if (address) count_outside(size);
    return address;
  }
  ++counters_.refills;
  counters_.fast_waste += to_bytes(free());
  if (desired_size_ > heap.largest_tlab()) {
    allocated_ += buffer_.used();
    return std::nullopt;
  }
  retire();
  take_buffer(desired_size_, heap);
  return buffer_.allocate(size);
}

void ThreadLocalAllocBuffer::take_buffer(Words size, TlabSource& heap) {
  buffer_ = Space::of(heap.allocate_tlab(size).value(), size - kReserve);
  has_buffer_ = true;
}

void ThreadLocalAllocBuffer::retire() {
  allocated_ += buffer_.used();
  buffer_ = {};
  has_buffer_ = false;
}

ThreadTlabRecord ThreadLocalAllocBuffer::accumulate_statistics(Occupancy eden, const Jdk& jdk) {
  counters_.gc_waste += to_bytes(remaining());
  const Bytes allocated = std::exchange(allocated_, {});
  const ThreadTlabRecord record{.thread = thread_,
                                .desired_size = to_bytes(desired_size_),
                                .refill_waste_limit = to_bytes(refill_waste_limit_),
                                .eden_share = eden_share_.average(),
                                .counters = std::exchange(counters_, {})};
  // An eden that is half empty says little about who fills it.
  if (record.counters.refills > 0 && 2 * eden.used > eden.capacity) {
    const double share = jdk.tlab_share == TlabShare::bytes_allocated
                             ? std::min(1.0, ratio(allocated.count, eden.used.count))
                             : ratio(record.counters.refills * desired_size_.count, to_words(eden.used).count);
    eden_share_.sample(static_cast<float>(share));
  }
  return record;
}

void ThreadLocalAllocBuffer::resize(Bytes eden_capacity, const Flags& flags) {
  const float share = eden_share_.average() * static_cast<float>(to_words(eden_capacity).count);
  set_desired_size(Words{static_cast<std::uint64_t>(share)} / target_refills(flags), flags);
}

}  // namespace gcsim
