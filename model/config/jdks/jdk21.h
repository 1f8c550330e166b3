#pragma once

#include "model/config/jdks/jdk17.h"

namespace gcsim {

inline constexpr Jdk kJdk21 = [] {
  Jdk jdk = kJdk17;
  jdk.version = jdk.promotion_rules.jdk = 21;
  jdk.release = "21.0.10";
  jdk.startup = kStartupOf21;
  jdk.promotion_rules.parallel_counts_room_to_grow = true;  // JDK-8328744
  return jdk;
}();

}  // namespace gcsim
