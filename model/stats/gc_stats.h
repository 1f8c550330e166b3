#pragma once

#include "model/base/units.h"
#include "model/stats/estimator.h"

namespace gcsim {

// The promotion average: what an estimator makes of the bytes that young collections promoted.
class GCStats {
 public:
  explicit GCStats(const EstimatorSettings& settings);

  // An estimator hears one of the two.
  void sample(PromotionSample promoted);
  void observe(const CollectionOutcome& outcome);

  [[nodiscard]] const PromotionEstimate& avg_promoted() const { return estimate_; }
  [[nodiscard]] Bytes average_promoted_in_bytes() const { return truncate_to_bytes(estimate_.average); }
  [[nodiscard]] Bytes deviation_in_bytes() const { return truncate_to_bytes(estimate_.deviation); }
  [[nodiscard]] Bytes padded_average_promoted_in_bytes() const { return truncate_to_bytes(estimate_.padded_average); }

 private:
  void accept(const PromotionEstimate& given, float promoted);

  const EstimatorSpec* spec_;
  Estimator estimator_;
  PromotionEstimate estimate_;
};

}  // namespace gcsim
