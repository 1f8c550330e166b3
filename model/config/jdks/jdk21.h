#pragma once

#include "model/config/jdks/jdk17.h"

namespace gcsim {

inline constexpr Jdk kJdk21 = [] {
  Jdk jdk = kJdk17;
  jdk.version = jdk.promotion_rules.jdk = 21;
  jdk.release = "21.0.10";
  jdk.startup.raises_copy_buffers = true;
  jdk.startup.eden_excess = EdenExcess::goes_in_whole_steps;
  jdk.startup.archive_loading = ArchiveLoading::with_compressed_oops;
  jdk.log_format = LogFormat::unified_of_21;
  jdk.promotion_rules.parallel_counts_room_to_grow = true;  // JDK-8328744
  jdk.references.schedule = ReferenceSchedule::without_reconsider;
  jdk.references.clearing = ReferenceClearing::in_the_jvm;
  jdk.parallel.scavenge.discovery = ScavengeDiscovery::young_and_not_yet_copied;
  jdk.parallel.scavenge.plab_filler = Filler::plain_object;
  jdk.parallel.scavenge.references_use_workers_buffers = true;
  jdk.parallel.last_cards_start_dirty = false;
  return jdk;
}();

}  // namespace gcsim
