#pragma once

// A measure's ratio to the baseline, over the cases of a suite. docs/statistics.md has the definitions.

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "reports/measures/intervals.h"
#include "reports/suite/suite.h"

namespace gcsim {

struct CaseRatio {
  const SuiteCase* where;
  double ratio;
};

struct Ratio {
  Estimate geomean;  // Its count is that of the workloads.
  std::optional<CaseRatio> least{};
  std::optional<CaseRatio> greatest{};

  // These cover the pairs in which both runs completed. A pair with a 0 has no ratio.
  std::size_t pairs = 0;
  std::size_t pairs_with_zero = 0;
  double total = 0;
  double baseline_total = 0;
};

// It points into the cases.
Ratio ratio_of(std::span<const SuiteCase> cases, const AnyMeasure& measure);

// The mean ratio of pause time, in those of a setting's cases that have this value of a member.
Estimate pauses_where(const SuiteSetting& setting, std::string SuiteCase::*member, const std::string& value);

// "+12%", "-3%", "0%"; from 1000% on, "x14".
std::string readable_change(double ratio);

}  // namespace gcsim
