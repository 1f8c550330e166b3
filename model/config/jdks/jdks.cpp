#include "model/config/jdks/jdks.h"

#include <algorithm>
#include <array>

#include "model/config/jdks/jdk25.h"

namespace gcsim {

std::span<const Jdk> jdks() {
  static constexpr std::array kProfiles{kJdk7, kJdk8, kJdk11, kJdk17, kJdk21, kJdk25};
  return kProfiles;
}

std::vector<unsigned> simulated_jdk_versions() {
  std::vector<unsigned> versions;
  for (const Jdk& jdk : jdks()) {
    if (jdk.is_simulated) versions.push_back(jdk.version);
  }
  return versions;
}

const Jdk& simulated_jdk_for(unsigned version) {
  const Jdk* nearest = &jdks().front();
  for (const Jdk& jdk : jdks()) {
    if (jdk.is_simulated && jdk.version <= version) nearest = &jdk;
  }
  return *nearest;
}

const PromotionRules& promotion_rules_of(unsigned version) {
  const auto found = std::ranges::find(jdks(), version, &Jdk::version);
  return (found == jdks().end() ? kDefaultJdk : *found).promotion_rules;
}

}  // namespace gcsim
