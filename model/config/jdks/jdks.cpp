#include "model/config/jdks/jdks.h"

#include <algorithm>
#include <array>
#include <tuple>

#include <fmt/format.h>

#include "model/config/jdks/flag_lives.h"
#include "model/config/jdks/jdk25.h"

namespace gcsim {

std::span<const Jdk> jdks() {
  static constexpr std::array kProfiles{kJdk7, kJdk8, kJdk11, kJdk17, kJdk21, kJdk25};
  return kProfiles;
}

std::vector<unsigned> jdk_versions() {
  std::vector<unsigned> versions;
  for (const Jdk& jdk : jdks()) versions.push_back(jdk.version);
  return versions;
}

// JDK 9 changed the log, the default collector and many flags, so it has more in common with 11 than with 8. Of two
// that are as near, the later one has what the version has brought.
const Jdk& nearest_jdk(unsigned version) {
  return *std::ranges::min_element(jdks(), {}, [&](const Jdk& jdk) {
    return std::tuple(kJdksWithUnifiedLogging.has(jdk.version) != kJdksWithUnifiedLogging.has(version),
                      std::max(jdk.version, version) - std::min(jdk.version, version), jdk.version < version);
  });
}

std::optional<std::string> stand_in_caveat(unsigned version) {
  const unsigned nearest = nearest_jdk(version).version;
  if (nearest == version) return std::nullopt;
  return fmt::format("JDK {} stands in for JDK {}, whose counts and sizes may differ.", nearest, version);
}

const PromotionRules& promotion_rules_of(unsigned version) {
  const auto found = std::ranges::find(jdks(), version, &Jdk::version);
  return (found == jdks().end() ? kDefaultJdk : *found).promotion_rules;
}

}  // namespace gcsim
