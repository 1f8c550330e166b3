#pragma once

// When G1's heap grows and shrinks. Models G1HeapSizingPolicy.

#include <cstddef>
#include <deque>

#include "model/config/jvm_setup.h"

namespace gcsim {

// After a remark or a full collection: the capacity nearest to this one that MinHeapFreeRatio and MaxHeapFreeRatio
// allow.
Bytes capacity_for_use(Bytes capacity, Bytes used, const JvmSetup& jvm);

// After a young pause, the heap grows if pauses have taken more of the time than GCTimeRatio allows.
class GrowthByPauseShare {
 public:
  GrowthByPauseShare(const JvmSetup& jvm, Duration start) : jvm_(jvm), recent_{{start, {}}} {}

  void record_pause(Duration start, Duration end);
  // By how much. It goes by the pauses before the one that asks.
  Bytes decide(Bytes capacity);

 private:
  static constexpr std::size_t kRemembered = 10;

  struct Past {
    Duration end;
    Duration length;
  };

  [[nodiscard]] Bytes amount(Bytes capacity, double over_limit) const;
  [[nodiscard]] double goal() const { return 1.0 / (1.0 + jvm_.flags.gc_time_ratio); }

  const JvmSetup& jvm_;
  std::deque<Past> recent_;  // Oldest first.
  double last_share_ = 0;
  double long_share_ = 0;

  // Since the first share that was over the limit.
  struct Watch {
    unsigned times_over = 0;
    double sum_over = 0;
    std::size_t pauses = 0;
  } watch_;
};

}  // namespace gcsim
