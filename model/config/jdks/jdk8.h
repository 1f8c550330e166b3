#pragma once

#include <chrono>

#include "model/config/jdks/jdk7.h"

namespace gcsim {

inline constexpr Jdk kJdk8 = [] {
  Jdk jdk = kJdk7;
  jdk.version = 8;
  jdk.release = "8u472";
  jdk.startup = kStartupOf8;
  jdk.class_metadata = ClassMetadata::metaspace;
  jdk.clock_tick = std::chrono::nanoseconds{1};
  jdk.tlab_share = TlabShare::bytes_allocated;
  jdk.clears_phantom_references = true;
  jdk.marking_array_stride = 2048;
  jdk.marks_pending_list_first = false;
  jdk.log_format = LogFormat::classic_of_8;
  jdk.par_new_stops_promoting_on_failure = true;
  jdk.par_new_keeps_threshold_on_failure = true;
  jdk.cms_resizing = CmsResizing::like_tenured;
  jdk.parallel_old_root_order = RootOrder::roots_first;
  jdk.overhead_check = OverheadCheck::after_each_full_collection;
  return jdk;
}();

}  // namespace gcsim
