#pragma once

#include "model/config/jdks/jdk8.h"

namespace gcsim {

inline constexpr Jdk kJdk11 = [] {
  Jdk jdk = kJdk8;
  jdk.version = jdk.promotion_rules.jdk = 11;
  jdk.release = "11.0.30";
  jdk.startup.server_collector = "g1";  // JEP 248
  jdk.startup.turns_on_default_collector = true;
  jdk.startup.checks_constraints = true;  // JEP 245
  jdk.startup.links_tenuring_flags = true;
  jdk.startup.heap_sizing = HeapSizing::balancing;
  jdk.startup.only_parallel_scavenges_before_full = true;
  jdk.log_format = LogFormat::unified_of_11;
  jdk.promotion_rules.parallel_samples_pretenured = false;
  jdk.tlabs.divides_in_float = true;
  jdk.tlabs.reserves_for_prefetch = true;
  jdk.tlabs.refills_at_least_min_size = true;  // JDK-8191471
  jdk.tlabs.least_target_refills = 2;
  jdk.tlabs.sums_real_sizes = true;
  jdk.references.schedule = ReferenceSchedule::across_kinds;  // JDK-8202845
  jdk.references.survive_a_cycle_ending = false;
  jdk.marking.serial = {RootOrder::one_by_one, ArrayMarking::all_later, true};
  jdk.marking.parallel_old.roots = RootOrder::pending_first;  // JDK-8156500
  jdk.marking.parallel_serial_old = {RootOrder::all_together, ArrayMarking::all_later, true};
  jdk.serial.reads_parallels_flags = true;
  jdk.cms.par_new_sizes_plabs_together = true;
  jdk.cms.discovery_dirties_card = true;
  jdk.parallel.scavenge.pending_list_follows_cards = true;  // JDK-8156500
  jdk.parallel.full_collection_resizes_young = true;        // JDK-7098155
  return jdk;
}();

}  // namespace gcsim
