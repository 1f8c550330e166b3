#pragma once

#include <cstdint>
#include <optional>

#include "model/base/units.h"
#include "model/collectors/parallel/gc_costs.h"
#include "model/collectors/parallel/resizing.h"
#include "model/config/jvm_setup.h"
#include "model/events/events.h"
#include "model/stats/averages.h"
#include "model/stats/gc_stats.h"

namespace gcsim {

// The policy decides nothing until it has seen so many scavenges: AdaptiveSizePolicyReadyThreshold.
inline constexpr std::uint64_t kSizePolicyReadyAfter = 5;

// The heap as a collection has left it, before any resizing.
struct HeapAfterCollection {
  YoungLayout young;
  Bytes eden_used;
  Bytes from_used;
  Occupancy old;
};

// Decides what sizes Parallel's spaces should have. It sees the heap and the clock only through its arguments, so a
// real JVM's log can drive it as well as a simulation.
class PSAdaptiveSizePolicy {
 public:
  explicit PSAdaptiveSizePolicy(const JvmSetup& setup);

  // The size averages are fed with UseAdaptiveSizePolicy off too, since full collections are decided by them.
  void sample_pretenured(Bytes size);
  // Returns the sample that the promotion average was given.
  float sample_scavenge(const ScavengeSample& scavenge);

  // After a successful scavenge. It decides nothing until it has seen enough of them.
  std::optional<SurvivorDecision> compute_survivor_size_and_threshold(const GcCosts& costs, bool overflow,
                                                                      Bytes old_capacity);
  // Eden, and after a full collection the room for promotion too.
  GenerationSizesDecision compute_generation_sizes(const GcCosts& costs, const HeapAfterCollection& heap,
                                                   CollectionKind kind);

  [[nodiscard]] Bytes desired_old_capacity(Bytes old_used) const;
  // Whether both generations are nearly full on average, by GCHeapFreeLimit.
  [[nodiscard]] bool heap_is_nearly_full(const HeapAfterCollection& heap) const;

  [[nodiscard]] GCStats& gc_stats() { return gc_stats_; }
  [[nodiscard]] unsigned tenuring_threshold() const { return tenuring_threshold_; }
  [[nodiscard]] YoungSizes desired_young() const { return young_; }
  [[nodiscard]] Bytes desired_promo() const { return promo_; }

 private:
  // The first of these that is not met decides; with all others met, the heap shrinks.
  enum class Goal : std::uint8_t { minor_pause, major_pause, throughput, footprint, none };

  [[nodiscard]] Goal goal(const GcCosts& costs) const;
  [[nodiscard]] double throughput_goal() const { return 1.0 - 1.0 / (1.0 + flags_.gc_time_ratio); }
  [[nodiscard]] Bytes young_limit(Bytes old_capacity) const;
  [[nodiscard]] Bytes live_space() const;
  [[nodiscard]] Bytes old_headroom() const;
  [[nodiscard]] SizeChoice choose_eden(const GcCosts& costs, Bytes eden, Bytes limit) const;
  [[nodiscard]] SizeChoice choose_promo(const GcCosts& costs, Bytes eden) const;
  void decay_supplement(const GcCosts& costs, CollectionKind kind);

  Flags flags_;
  HeapGeometry geometry_;
  bool samples_pretenured_;

  GCStats gc_stats_;
  AdaptivePaddedAverage survived_;
  AdaptivePaddedNoZeroDevAverage pretenured_;
  AdaptiveWeightedAverage base_footprint_;
  AdaptiveWeightedAverage young_live_;
  AdaptiveWeightedAverage eden_live_;
  AdaptiveWeightedAverage old_live_;

  unsigned tenuring_threshold_;
  YoungSizes young_;
  Bytes promo_;  // The free space wanted in the old generation, beyond the padded promotion average.
  // Extra growth in percent, so that a young JVM finds its size quickly.
  unsigned young_supplement_;
  unsigned old_supplement_;
};

}  // namespace gcsim
