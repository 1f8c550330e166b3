#pragma once

#include "model/config/jdks/jdk8.h"

namespace gcsim {

inline constexpr Jdk kJdk11 = [] {
  Jdk jdk = kJdk8;
  jdk.version = jdk.promotion_rules.jdk = 11;
  jdk.release = "11.0.30";
  jdk.startup = kStartupOf11;
  jdk.log_format = LogFormat::unified;
  jdk.promotion_rules.parallel_samples_pretenured = false;
  return jdk;
}();

}  // namespace gcsim
