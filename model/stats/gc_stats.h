#pragma once

#include "model/base/units.h"
#include "model/config/jvm_setup.h"
#include "model/stats/estimator.h"

namespace gcsim {

// The flag that weights the collector's promotion average.
constexpr unsigned Flags::*weight_flag(CollectorKind collector) {
  return collector == CollectorKind::cms ? &Flags::cms_exp_avg_factor : &Flags::adaptive_size_policy_weight;
}

// The promotion average: what the estimator that the flags choose makes of the bytes that young collections promoted.
// Serial and Parallel weight it by AdaptiveSizePolicyWeight.
class GCStats {
 public:
  explicit GCStats(const Flags& flags, CollectorKind collector = CollectorKind::serial);

  void sample(PromotionSample promoted);

  [[nodiscard]] const PromotionEstimate& avg_promoted() const { return estimate_; }
  [[nodiscard]] Bytes average_promoted_in_bytes() const { return truncate_to_bytes(estimate_.average); }
  [[nodiscard]] Bytes deviation_in_bytes() const { return truncate_to_bytes(estimate_.deviation); }
  [[nodiscard]] Bytes padded_average_promoted_in_bytes() const { return truncate_to_bytes(estimate_.padded_average); }

 private:
  const EstimatorSpec* spec_;
  Estimator estimator_;
  PromotionEstimate estimate_;
};

// The promotion average of CMS. Only the flag that weights it differs: CMSExpAvgFactor.
class CMSGCStats : public GCStats {
 public:
  explicit CMSGCStats(const Flags& flags) : GCStats(flags, CollectorKind::cms) {}
};

}  // namespace gcsim
