#pragma once

#include <vector>

#include "model/config/jdks/jdk.h"
#include "sim/logs/base/logged_run.h"

namespace gcsim {

// The rules that a JVM of these versions may have followed, the likeliest first. None if it is later than all that are
// known.
std::vector<PromotionRules> possible_rules(const JdkRange& version);

}  // namespace gcsim
