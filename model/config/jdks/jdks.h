#pragma once

// The registry of JDK profiles.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/config/jdks/jdk.h"
#include "model/config/jdks/jdk8.h"

namespace gcsim {

// Where nothing names another.
inline constexpr const Jdk& kDefaultJdk = kJdk8;

// That may be asked for. Any higher number is a mistake.
inline constexpr unsigned kLatestJdkVersion = 49;

// Oldest first.
std::span<const Jdk> jdks();
std::vector<unsigned> jdk_versions();

// The profile that models this version, or else stands in for it.
const Jdk& nearest_jdk(unsigned version);
// The caveat that is due if the version has no profile of its own.
std::optional<std::string> stand_in_caveat(unsigned version);

// Those of the JDK with this version, or else the default JDK's.
const PromotionRules& promotion_rules_of(unsigned version);

}  // namespace gcsim
