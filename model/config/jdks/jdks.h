#pragma once

// The registry of JDK profiles.

#include <span>
#include <vector>

#include "model/config/jdks/jdk.h"
#include "model/config/jdks/jdk8.h"

namespace gcsim {

// Where nothing names another.
inline constexpr const Jdk& kDefaultJdk = kJdk8;

// Oldest first.
std::span<const Jdk> jdks();
std::vector<unsigned> simulated_jdk_versions();

// The newest simulated JDK that is no later than `version`, or else the oldest.
const Jdk& simulated_jdk_for(unsigned version);

// Those of the JDK with this version, or else the default JDK's.
const PromotionRules& promotion_rules_of(unsigned version);

}  // namespace gcsim
