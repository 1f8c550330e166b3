#pragma once

#include <cstdint>
#include <optional>

#include "model/config/jvm_setup.h"
#include "model/events/events.h"
#include "model/events/records.h"
#include "model/spaces/space.h"
#include "model/stats/averages.h"

namespace gcsim {

inline constexpr Words kLargestBuffer{1'073'741'822};  // The largest int[], since that is what the filler is.

// The code that handles a TLAB miss. A trace does not say which code allocated, so the scenario does.
enum class TlabRefillPath : std::uint8_t {
  runtime,   // C2, native calls and interpreted arrays: a JVM's steady state.
  compiled,  // C1 under FastTLABRefill, the only source of fast waste.
};

// What a TLAB asks of the heap.
class TlabSource {
 public:
  virtual ~TlabSource() = default;

  // Of all that the mutators may fill between two collections.
  [[nodiscard]] virtual Occupancy eden_usage() const = 0;
  // A TLAB is cut to this size.
  [[nodiscard]] virtual Words largest_tlab() const = 0;
  // It may be shorter than `size`, down to `least`. A heap may collect to make room for it.
  virtual std::optional<Space> allocate_tlab(Words least, Words size) = 0;
};

// One thread's allocation buffer, with what decides its size and what is counted of it.
class ThreadLocalAllocBuffer {
 public:
  // `allocating_threads` is how many are expected to share eden. `jvm` must outlive it.
  ThreadLocalAllocBuffer(ThreadId thread, const JvmSetup& jvm, Bytes eden_capacity, unsigned allocating_threads);

  [[nodiscard]] Words free() const { return buffer_.room(); }
  // For an object that fits `free()`.
  Address bump(Words size) {
    buffer_.top += size;
    return buffer_.top - size;
  }

  // For an object that does not. It ends up in a new buffer, or in eden if compiled code puts it there; otherwise the
  // heap must place it, and `count_outside` be told.
  std::optional<Address> allocate_slowly(Words size, TlabSource& heap, TlabRefillPath path);
  void count_outside(Words size) { allocated_ += to_bytes(size); }

  // Gives up the buffer. Eden does not get the rest of it back.
  void retire();

  // At the start of a pause: samples the thread's share of eden, and returns and clears the counters.
  ThreadTlabRecord accumulate_statistics(Occupancy eden);
  // At its end.
  void resize(Bytes eden_capacity);

  [[nodiscard]] ThreadId thread() const { return thread_; }
  // Moves by the size of each object that `bump` places.
  [[nodiscard]] Address top() const { return buffer_.top; }

 private:
  [[nodiscard]] const Flags& flags() const { return jvm_->flags; }
  [[nodiscard]] const TlabRules& rules() const { return jvm_->jdk.tlabs; }
  [[nodiscard]] std::uint64_t target_refills() const;
  [[nodiscard]] float ratio(std::uint64_t part, std::uint64_t whole) const;
  [[nodiscard]] Words remaining() const;
  [[nodiscard]] bool keep_buffer();
  std::optional<Address> refill_in_runtime(Words size, TlabSource& heap);
  std::optional<Address> refill_in_compiled_code(Words size, TlabSource& heap);
  void take_buffer(const Space& buffer);
  void set_desired_size(Words size);

  Space buffer_;  // Without the reserve at its end.
  bool has_buffer_ = false;
  const JvmSetup* jvm_;
  Words reserve_;
  ThreadId thread_;
  Words desired_size_;
  Words refill_waste_limit_;
  AdaptiveWeightedAverage eden_share_;
  TlabCounters counters_;
  Bytes taken_;      // The sizes of its buffers since the last pause began.
  Bytes allocated_;  // Since the last pause began, without what is in the buffer.
};

}  // namespace gcsim
