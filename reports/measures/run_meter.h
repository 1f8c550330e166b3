#pragma once

#include <array>
#include <vector>

#include "model/events/listener.h"
#include "reports/measures/pauses.h"
#include "reports/measures/run_measures.h"

namespace gcsim {

// Sums up one run's records. It writes no text, and holds no more than the list of pauses.
class RunMeter final : public Listener {
 public:
  void on_collection(const CollectionRecord& collection) override;
  void on_cycle(const CycleRecord& cycle) override;
  void on_pause(const PauseRecord& pause) override;

  // The counts and sums. The rest waits for `finish`.
  [[nodiscard]] const RunMeasures& so_far() const { return sums_; }
  // A real log may have gaps, and then no window of utilization is longer than `longest_observed`.
  [[nodiscard]] RunMeasures finish(const RunRecord& run, Duration longest_observed = Duration::max()) const;

 private:
  void add_evacuation(const CollectionRecord& collection);
  void add_full(const CollectionRecord& collection);
  void add_references(const ReferenceRecord& references);
  void follow_streak(const CollectionRecord& collection);

  RunMeasures sums_;
  PauseTimeline pauses_;
  std::array<std::vector<Duration>, kPauseKinds.size()> lengths_;
  ForcedStreak streak_;
  bool after_young_ = false;
  bool average_known_ = false;
};

}  // namespace gcsim
