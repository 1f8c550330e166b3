#pragma once

#include "reports/explain/policy_advisor.h"

namespace gcsim {

// Puts a run's promotions to other settings of its promotion average, but only if the replay repeats what the run's own
// average was and did. It says nothing of a collector that keeps no such average.
class AverageAdvisor final : public PolicyAdvisor {
 public:
  [[nodiscard]] std::string describe_operands(const ExplainedRun& run, std::size_t collection) const override;
  [[nodiscard]] Alternatives alternatives_at(const ExplainedRun& run, std::size_t collection) const override;
  [[nodiscard]] std::vector<std::string> diagnose_forced(const ExplainedRun& run, std::size_t count) const override;
  [[nodiscard]] std::vector<std::string> advise_on_forced(const ExplainedRun& run,
                                                          std::span<const std::size_t> forced) const override;
  [[nodiscard]] std::vector<std::string> advise_on_overfull(const ExplainedRun& run) const override;
};

}  // namespace gcsim
