#pragma once

// What a suite's tables, figures and findings all say of it.

#include <string>
#include <string_view>

#include "reports/suite/suite.h"

namespace gcsim {

inline constexpr std::string_view kIncompleteRunsRule =
    "A run that ran out of memory is left out, and so is the run that it is paired with.";

// "12 workloads in 4 heap sizes"
std::string extent_of(const Suite& suite);
// A sentence that says what a ratio is.
std::string meaning_of_ratios(const Suite& suite);

// "the default weight", "PromotedPadding 3" or "the baseline". The suite has at least one group.
std::string name_of_baselines(const Suite& suite);

}  // namespace gcsim
