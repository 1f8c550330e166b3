#pragma once

#include <vector>

#include "model/config/jdks/jdk.h"
#include "sim/logs/base/logged_run.h"

namespace gcsim {

// The rules that a JVM of these versions may have followed, the likeliest first. A JDK after the last that is known
// gets that one's.
std::vector<PromotionRules> possible_rules(const JdkRange& version);

}  // namespace gcsim
