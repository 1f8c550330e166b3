#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <absl/container/flat_hash_map.h>

#include "model/events/records.h"
#include "model/spaces/tlab.h"
#include "model/stats/averages.h"

namespace gcsim {

// The TLAB statistics of all threads together.
class GlobalTLABStats {
 public:
  explicit GlobalTLABStats(const Flags& flags);

  // Sums up the threads, newest first, and samples how many of them took a buffer.
  TlabRecord publish(const std::vector<ThreadTlabRecord>& threads, Occupancy eden);
  [[nodiscard]] unsigned allocating_threads_avg() const;

 private:
  AdaptiveWeightedAverage allocating_threads_;
};

// The live mutator threads, each with its TLAB.
class Threads {
 public:
  explicit Threads(const JvmSetup& jvm) : jvm_(jvm), stats_(jvm.flags) {}

  // Starts the thread if it is not running. The result lasts until a thread starts or exits.
  ThreadLocalAllocBuffer& tlab_of(ThreadId thread, const TlabSource& heap);
  // Its counters go with it.
  void exit(ThreadId thread);
  [[nodiscard]] std::size_t count() const { return threads_.size(); }

  // At the start of a pause: takes the statistics, and only then the buffers.
  TlabRecord retire_tlabs(Occupancy eden);
  // At its end, with eden's new capacity.
  void resize_tlabs(Bytes eden_capacity);

 private:
  struct Thread {
    ThreadLocalAllocBuffer tlab;
    std::uint64_t started;
  };

  const JvmSetup& jvm_;
  std::vector<Thread> threads_;
  absl::flat_hash_map<ThreadId, std::size_t> positions_;  // Its order is never used.
  std::uint64_t started_ = 0;
  GlobalTLABStats stats_;
};

}  // namespace gcsim
