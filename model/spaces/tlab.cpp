#include "model/spaces/tlab.h"

#include <algorithm>
#include <utility>

#include "model/config/buffer_reserves.h"

namespace gcsim {

ThreadLocalAllocBuffer::ThreadLocalAllocBuffer(ThreadId thread, const JvmSetup& jvm, Bytes eden_capacity,
                                               unsigned allocating_threads)
    : jvm_(&jvm), reserve_(tlab_reserve(jvm)), thread_(thread), eden_share_(jvm.flags.tlab_allocation_weight) {
  const Words capacity = to_words(eden_capacity);
  set_desired_size(flags().tlab_size > Bytes{} ? to_words(flags().tlab_size)
                                               : capacity / (allocating_threads * target_refills()));
  eden_share_.sample(ratio(desired_size_.count * target_refills(), capacity.count));
}

// On average a collection finds a buffer half used, and that half is the waste that the flag limits.
std::uint64_t ThreadLocalAllocBuffer::target_refills() const {
  return std::max(rules().least_target_refills, 100 / (2 * flags().tlab_waste_target_percent));
}

float ThreadLocalAllocBuffer::ratio(std::uint64_t part, std::uint64_t whole) const {
  if (rules().divides_in_float) return static_cast<float>(part) / static_cast<float>(whole);
  return static_cast<float>(static_cast<double>(part) / static_cast<double>(whole));
}

void ThreadLocalAllocBuffer::set_desired_size(Words size) {
  // A larger one would be humongous.
  const Words half_region = to_words(jvm_->geometry.region_size) / 2;
  desired_size_ = std::min(std::max(size, to_words(flags().min_tlab_size) + reserve_),
                           half_region > Words{} ? half_region : kLargestBuffer);
  refill_waste_limit_ = desired_size_ / flags().tlab_refill_waste_fraction;
}

Words ThreadLocalAllocBuffer::remaining() const { return has_buffer_ ? free() + reserve_ : Words{}; }

std::optional<Address> ThreadLocalAllocBuffer::allocate_slowly(Words size, TlabSource& heap, TlabRefillPath path) {
  if (!flags().use_tlab) return std::nullopt;
  if (path == TlabRefillPath::compiled && flags().fast_tlab_refill) {
    if (const std::optional<Address> address = refill_in_compiled_code(size, heap)) return address;
  }
  return refill_in_runtime(size, heap);
}

// Too much is left to throw away. The limit creeps up, so that a thread does not miss the same buffer for ever.
bool ThreadLocalAllocBuffer::keep_buffer() {
  if (free() <= refill_waste_limit_) return false;
  ++counters_.slow_allocations;
  refill_waste_limit_ += flags().tlab_waste_increment;
  return true;
}

// Models CollectedHeap::allocate_from_tlab_slow. A refill takes what is left of eden rather than start a collection.
std::optional<Address> ThreadLocalAllocBuffer::refill_in_runtime(Words size, TlabSource& heap) {
  if (keep_buffer()) return std::nullopt;
  counters_.slow_waste += to_bytes(remaining());
  retire();

  const Words buffer_size = std::min(heap.largest_tlab(), desired_size_ + size);
  const Words least =
      rules().refills_at_least_min_size ? to_words(flags().min_tlab_size + Bytes{kBytesPerWord - 1}) : Words{};
  if (buffer_size < std::max(size + reserve_, least)) return std::nullopt;
  const std::optional<Space> buffer = heap.allocate_tlab(std::max(size + reserve_, least), buffer_size);
  if (!buffer) return std::nullopt;
  ++counters_.refills;
  take_buffer(*buffer);
  refill_waste_limit_ = desired_size_ / flags().tlab_refill_waste_fraction;
  return bump(size);
}

// Models MacroAssembler::tlab_refill. What it counts before it gives up is counted again by the runtime, as in HotSpot.
std::optional<Address> ThreadLocalAllocBuffer::refill_in_compiled_code(Words size, TlabSource& heap) {
  if (keep_buffer()) {
    const std::optional<Space> room = heap.allocate_tlab(size, size);
    if (!room) return std::nullopt;
    count_outside(size);
    return room->bottom;
  }
  ++counters_.refills;
  counters_.fast_waste += to_bytes(free());
  if (desired_size_ > heap.largest_tlab()) {
    allocated_ += buffer_.used();
    return std::nullopt;
  }
  retire();
  take_buffer(heap.allocate_tlab(desired_size_, desired_size_).value());
  return buffer_.allocate(size);
}

void ThreadLocalAllocBuffer::take_buffer(const Space& buffer) {
  buffer_ = Space::of(buffer.bottom, buffer.room() - reserve_);
  has_buffer_ = true;
  taken_ += buffer.capacity();
}

void ThreadLocalAllocBuffer::retire() {
  allocated_ += buffer_.used();
  buffer_ = {};
  has_buffer_ = false;
}

ThreadTlabRecord ThreadLocalAllocBuffer::accumulate_statistics(Occupancy eden) {
  counters_.gc_waste += to_bytes(remaining());
  if (rules().share == TlabShare::all_bytes) retire();
  const Bytes allocated = std::exchange(allocated_, {});
  const Bytes taken = std::exchange(taken_, {});
  const ThreadTlabRecord record{
      .thread = thread_,
      .desired_size = to_bytes(desired_size_),
      .refill_waste_limit = to_bytes(refill_waste_limit_),
      .eden_share = eden_share_.average(),
      .allocation = rules().sums_real_sizes ? taken : to_bytes(desired_size_) * counters_.refills,
      .counters = std::exchange(counters_, {})};
  // An eden that is half empty says little about who fills it.
  if (record.counters.refills > 0 && 2 * eden.used > eden.capacity) {
    eden_share_.sample(rules().share == TlabShare::refills_times_size
                           ? ratio(record.counters.refills * desired_size_.count, to_words(eden.used).count)
                           : std::min(1.0F, ratio(allocated.count, eden.used.count)));
  }
  return record;
}

void ThreadLocalAllocBuffer::resize(Bytes eden_capacity) {
  const float share = eden_share_.average() * static_cast<float>(to_words(eden_capacity).count);
  set_desired_size(Words{static_cast<std::uint64_t>(share)} / target_refills());
}

}  // namespace gcsim
