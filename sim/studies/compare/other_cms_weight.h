#pragma once

#include <optional>

#include "model/collectors/cms/cms_stats.h"
#include "model/collectors/cms/cycle_rules.h"
#include "sim/studies/compare/other_weight.h"

namespace gcsim {

// CMS also times its cycles by its weight. No record says when its thread looks at the heap, but unless the program
// allocates in the old generation, what it sees changes only with a collection or a cycle. So both weights are asked
// after each of those, and must answer alike.
class OtherCmsWeight final : public OtherWeight {
 public:
  OtherCmsWeight(const JvmSetup& simulated, const JvmSetup& derived);

  void on_event(const GcEvent& event) override;
  Verdict derive_collection(CollectionRecord& collection) override;
  Verdict derive_cycle(CycleRecord& cycle) override;
  [[nodiscard]] Verdict judge_end(const RunRecord& run) const override;

 private:
  // What a cycle's record quotes.
  struct Outlook {
    CMSStats pace;
    GCStats average;
  };

  [[nodiscard]] bool agree_on_room(Bytes old_used) const;
  [[nodiscard]] bool agree_on_start(Bytes old_used, Bytes least_capacity, Bytes most_capacity) const;

  bool starts_by_forecast_;
  Bytes most_old_;
  Bytes young_capacity_;
  Bytes young_capacity_at_start_;  // Of the cycle.
  CMSStats simulated_pace_;
  CMSStats derived_pace_;
  std::optional<Outlook> simulated_at_start_;  // While a cycle runs.
  std::optional<Outlook> derived_at_start_;
  bool remark_has_begun_ = false;
};

}  // namespace gcsim
