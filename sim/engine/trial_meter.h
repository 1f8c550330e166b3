#pragma once

#include <optional>
#include <string>
#include <vector>

#include "reports/measures/run_meter.h"
#include "sim/engine/trial.h"
#include "sim/traces/events/event_source.h"

namespace gcsim {

struct TrialResult {
  RunMeasures measures;                  // Of what followed the warm-up, if there was one.
  std::optional<RunMeasures> warm_up{};  // Each part has the whole run's `RunRecord`.
  std::vector<std::string> warnings{};   // About the workload.
  // The measures then end with the collection at which it was, and of a `RunRecord` they have only that `end`.
  bool was_cut_off = false;
};

// Sums up a trial's warm-up, and what follows it, apart.
class TrialMeter final : public Listener {
 public:
  explicit TrialMeter(const Trial& trial)
      : warm_up_size_(trial.warm_up), cutoff_(trial.cutoff ? *trial.cutoff : Cutoff{}) {}

  void on_collection(const CollectionRecord& collection) override;
  void on_cycle(const CycleRecord& cycle) override;
  void on_pause(const PauseRecord& pause) override;

  [[nodiscard]] bool is_cut_off() const { return cut_off_at_.has_value(); }
  [[nodiscard]] TrialResult finish(const RunRecord& whole, const EventSource& source) const;

 private:
  [[nodiscard]] bool is_warming_up() const { return warm_up_.so_far().freed_in_eden < warm_up_size_; }

  Bytes warm_up_size_;
  Cutoff cutoff_;
  std::optional<Duration> cut_off_at_;
  Duration warm_up_end_{};
  RunMeter warm_up_;
  RunMeter rest_;
};

}  // namespace gcsim
