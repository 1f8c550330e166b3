#pragma once

#include "model/config/jdks/jdk11.h"

namespace gcsim {

inline constexpr Jdk kJdk17 = [] {
  Jdk jdk = kJdk11;
  jdk.version = jdk.promotion_rules.jdk = 17;
  jdk.release = "17.0.18";
  jdk.startup.asks_for_c2 = true;
  jdk.startup.old_floor_follows_min_heap = true;
  jdk.startup.eden_excess = EdenExcess::goes_to_survivors;
  jdk.startup.ram_flags_lift_limits = true;
  jdk.startup.class_pointers_follow_oops = false;  // JDK-8241825
  jdk.startup.parallel_shares_references = true;   // JDK-8204686
  jdk.log_format = LogFormat::unified_of_17;
  jdk.promotion_rules.parallel_asks_after_scavenge = false;  // JDK-8319713
  jdk.tlabs.filler = Filler::plain_object;
  jdk.references.clearing = ReferenceClearing::without_barrier;  // JDK-8256517
  jdk.references.scales_workers = true;                          // JDK-8204686
  jdk.marking.parallel_old = {RootOrder::finalizers_first, ArrayMarking::first_stride_at_once, true};
  jdk.serial.caps_eden = true;
  jdk.parallel.scavenge.cards = CardScan::dirty_parts;  // JDK-8310031
  jdk.parallel.scavenge.discovery = ScavengeDiscovery::not_yet_copied;
  jdk.parallel.scavenge.pushes_copied_targets = true;
  jdk.parallel.scavenge.failure_keeps_age = true;
  return jdk;
}();

}  // namespace gcsim
