#pragma once

#include <algorithm>
#include <optional>

#include "model/base/units.h"
#include "model/config/estimator_flags.h"
#include "model/config/flags.h"
#include "model/stats/averages.h"
#include "model/stats/gc_stats.h"
#include "model/time/timers.h"
#include "model/time/virtual_clock.h"

namespace gcsim {

// The promotion average of CMS. Only the flag that weights it differs from Serial's and Parallel's.
class CMSGCStats : public GCStats {
 public:
  explicit CMSGCStats(const Flags& flags) : GCStats(estimator_settings(flags, &Flags::cms_exp_avg_factor)) {}
};

// What CMS knows of its own pace: the second job of CMSExpAvgFactor. Unlike the promotion average these have no
// warm-up: the first sample stands alone, and the flag weights all that follow. Times are in seconds.
class CMSStats {
 public:
  explicit CMSStats(const Flags& flags)
      : weight_(flags.cms_exp_avg_factor), safety_factor_(flags.cms_incremental_safety_factor) {}

  // At the start of each pause that is not a request for a full collection.
  void record_young_begin(const VirtualClock& clock) {
    if (young_begin_.is_updated()) blend(young_period_, young_begin_.seconds(clock));
    young_begin_.update(clock);
  }

  // After a young step, with what the program has put straight into the old generation since the one before.
  void record_young_end(Bytes allocated_directly) {
    allocated_ = truncate_to_bytes(mix(static_cast<float>(allocated_.count),
                                       static_cast<float>(allocated_directly.count), young_period_ ? weight_ : 100));
  }

  void record_cycle_begin(const VirtualClock& clock) { cycle_begin_.update(clock); }
  // A cycle that a foreground collection takes over has no end.
  void record_cycle_end(const VirtualClock& clock) { blend(cycle_duration_, cycle_begin_.seconds(clock)); }

  // It takes two young pauses and one completed cycle.
  [[nodiscard]] bool valid() const { return young_period_ && cycle_duration_; }
  [[nodiscard]] double young_period() const { return young_period_.value_or(0); }
  [[nodiscard]] double cycle_duration() const { return cycle_duration_.value_or(0); }
  [[nodiscard]] Duration since_cycle_began(const VirtualClock& clock) const { return cycle_begin_.age(clock); }

  // Until the old generation has no more room than the next young collection may need.
  // Models CMSStats::time_until_cms_gen_full.
  [[nodiscard]] double time_until_full(Bytes old_free, Bytes young_capacity, const GCStats& promotion) const {
    const Bytes room = excess(old_free, std::min(young_capacity, promotion.padded_average_promoted_in_bytes()));
    const Bytes consumed = promotion.average_promoted_in_bytes() + allocated_;
    const double rate = consumed == Bytes{} ? 0 : as_number(consumed) / young_period();
    return as_number(room) * ((100.0 - safety_factor_) / 100.0) / (rate + 1.0);
  }

 private:
  void blend(std::optional<float>& average, double sample) const {
    average = mix(average.value_or(0), static_cast<float>(sample), average ? weight_ : 100);
  }

  unsigned weight_;
  unsigned safety_factor_;
  TimeStamp young_begin_;
  TimeStamp cycle_begin_;
  std::optional<float> young_period_;
  std::optional<float> cycle_duration_;
  Bytes allocated_;
};

}  // namespace gcsim
