#pragma once

#include "model/config/jdks/jdk11.h"

namespace gcsim {

inline constexpr Jdk kJdk17 = [] {
  Jdk jdk = kJdk11;
  jdk.version = jdk.promotion_rules.jdk = 17;
  jdk.release = "17.0.18";
  jdk.startup = kStartupOf17;
  jdk.promotion_rules.parallel_asks_after_scavenge = false;  // JDK-8319713
  return jdk;
}();

}  // namespace gcsim
