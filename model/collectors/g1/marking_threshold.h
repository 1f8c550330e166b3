#pragma once

#include <optional>

#include "model/config/jvm_setup.h"
#include "model/events/reason.h"
#include "model/stats/decaying_sequence.h"

namespace gcsim {

// The occupancy at which a cycle starts, which HotSpot calls IHOP. Once it has seen a few cycles, it aims to have the
// mixed pauses begin just as the heap fills. Models G1AdaptiveIHOPControl and G1ConcurrentStartToMixedTimeTracker.
class MarkingThreshold {
 public:
  struct Decision {
    Bytes threshold;
    Reason reason;
  };

  explicit MarkingThreshold(const JvmSetup& jvm);

  [[nodiscard]] Decision decide(Bytes committed) const;

  // After a pause that is not mixed: what the old and humongous regions gained in so much of the program's time.
  void record_growth(Bytes growth, Duration program_time, Bytes desired_young_size);

  // The time from a concurrent start to the first mixed pause, without the pauses between. A cycle that leads to no
  // mixed pause teaches nothing.
  void start_timing(Duration now) {
    if (!began_) began_ = now;
  }
  void leave_out(Duration pause) {
    if (began_) *began_ += pause;
  }
  void stop_timing(Duration now);
  void abandon_timing() { began_.reset(); }

 private:
  static constexpr double kWeight = 0.05;

  const JvmSetup& jvm_;
  DecayingSequence marking_seconds_{kWeight};
  DecayingSequence growth_per_second_{kWeight};
  Bytes young_size_;
  std::optional<Duration> began_;
};

}  // namespace gcsim
