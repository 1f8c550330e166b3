#pragma once

#include "model/config/jdks/jdk21.h"

namespace gcsim {

inline constexpr Jdk kJdk25 = [] {
  Jdk jdk = kJdk21;
  jdk.version = jdk.promotion_rules.jdk = 25;
  jdk.release = "25.0.2";
  jdk.startup = kStartupOf25;
  jdk.promotion_rules.logs_refusals = false;
  jdk.promotion_rules.full_follows_young = false;
  jdk.promotion_rules.serial_remembers_tight_heap = false;
  jdk.promotion_rules.serial_samples_full_collections = true;  // JDK-8332516
  return jdk;
}();

}  // namespace gcsim
