#pragma once

#include <chrono>

#include "model/config/jdks/jdk7.h"

namespace gcsim {

inline constexpr Jdk kJdk8 = [] {
  Jdk jdk = kJdk7;
  jdk.version = 8;
  jdk.release = "8u472";
  jdk.startup.can_decline_default_collector = false;
  jdk.startup.knows_containers = true;
  jdk.startup.bounds_initial_tenuring_threshold = true;
  jdk.startup.heap_sizing = HeapSizing::correcting;
  jdk.class_metadata = ClassMetadata::metaspace;
  jdk.clock_tick = std::chrono::nanoseconds{1};
  jdk.log_format = LogFormat::classic_of_8;
  jdk.tlabs.share = TlabShare::retired_bytes;
  jdk.references.clears_phantoms = true;
  jdk.marking.array_stride = 2048;
  jdk.marking.pending_list_first = false;
  jdk.marking.parallel_old.roots = RootOrder::roots_first;
  jdk.cms.par_new_stops_promoting_on_failure = true;
  jdk.cms.par_new_keeps_threshold_on_failure = true;
  jdk.cms.resizing = CmsResizing::like_tenured;
  jdk.parallel.overhead_check = OverheadCheck::after_each_full_collection;
  return jdk;
}();

}  // namespace gcsim
