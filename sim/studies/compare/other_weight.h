#pragma once

#include "model/config/jvm_setup.h"
#include "model/stats/gc_stats.h"
#include "sim/engine/derivation.h"

namespace gcsim {

// Keeps a promotion average of another weight, and asks it every question that a collection's record shows.
class OtherWeight : public Deriver {
 public:
  OtherWeight(const JvmSetup& simulated, const JvmSetup& derived);

  Verdict derive_collection(CollectionRecord& collection) override;

 protected:
  [[nodiscard]] const GCStats& simulated_average() const { return simulated_; }
  [[nodiscard]] const GCStats& derived_average() const { return derived_; }

 private:
  CollectorKind collector_;
  PromotionRules rules_;
  GCStats simulated_;
  GCStats derived_;
};

}  // namespace gcsim
