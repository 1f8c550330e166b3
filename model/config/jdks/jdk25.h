#pragma once

#include "model/config/jdks/jdk21.h"

namespace gcsim {

inline constexpr Jdk kJdk25 = [] {
  Jdk jdk = kJdk21;
  jdk.version = jdk.promotion_rules.jdk = 25;
  jdk.release = "25.0.2";
  jdk.startup.young_floor_follows_min_heap = true;
  jdk.startup.plans_for_old_size = false;
  jdk.startup.word_aligns_array_elements = false;  // JDK-8139457
  jdk.startup.archive_loading = ArchiveLoading::always;
  jdk.startup.parallel_lowers_dead_ratio = false;
  jdk.startup.parallel_orders_survivor_ratios = true;
  jdk.log_format = LogFormat::unified_of_25;
  jdk.promotion_rules.logs_refusals = false;
  jdk.promotion_rules.full_follows_young = false;
  jdk.promotion_rules.serial_remembers_tight_heap = false;
  jdk.promotion_rules.serial_samples_full_collections = true;  // JDK-8332516
  jdk.tlabs.share = TlabShare::all_bytes;
  jdk.references.evacuation_failure_counts_as_copy = false;
  jdk.marking.parallel_old.arrays = ArrayMarking::odd_part_at_once;
  jdk.serial.scans_cards_upwards = true;                             // JDK-8319373
  jdk.parallel.scavenge.array_chunks = ArrayChunks::from_the_front;  // JDK-8311163
  jdk.parallel.scavenge.refills_queue_from_overflow = true;
  jdk.parallel.compaction = ParallelCompaction::by_objects;  // JDK-8329203
  return jdk;
}();

}  // namespace gcsim
