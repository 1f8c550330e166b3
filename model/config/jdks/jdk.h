#pragma once

#include <cstdint>

#include "model/base/units.h"

namespace gcsim {

// All that sets one JDK apart from the other, so that no rule asks for a version number.
struct Jdk {
  unsigned version;
  Duration clock_tick;                 // The step of the counter that the timers read.
  bool tlab_share_counts_real_bytes;   // Otherwise a thread's share of eden is refills times desired size.
  bool clears_phantom_references;      // Otherwise a phantom reference keeps its referent.
  std::uint32_t marking_array_stride;  // Slots of an array that a full collection pushes at a time.
  bool par_new_stops_promoting_on_failure;
  bool par_new_keeps_threshold_on_failure;
  bool cms_resizes_like_tenured;               // After a full collection. Otherwise it only grows, as after a sweep.
  bool parallel_old_follows_finalizers_first;  // Otherwise they wait on the stack below the held objects.
  bool marks_pending_list_first;               // Otherwise the finalizer list comes before it.
  bool always_checks_gc_overhead;              // Otherwise only when both generations want more than their limits.
  bool has_metaspace;                          // Otherwise a permanent generation.
  bool corrects_heap_sizes;                    // Rounds and bounds the size flags, and writes the results back to them.
  bool can_decline_default_collector;          // -XX:-UseParallelGC alone gives Serial.
  bool bounds_tenuring_thresholds;             // The maximum by the oldest age, and the initial one by the maximum.
  bool parallel_initial_mark_by_default;
  bool prints_gc_cause_by_default;
};

// 7u161.
inline constexpr Jdk kJdk7{.version = 7,
                           .clock_tick = std::chrono::microseconds{1},
                           .tlab_share_counts_real_bytes = false,
                           .clears_phantom_references = false,
                           .marking_array_stride = 512,
                           .par_new_stops_promoting_on_failure = false,
                           .par_new_keeps_threshold_on_failure = false,
                           .cms_resizes_like_tenured = false,
                           .parallel_old_follows_finalizers_first = true,
                           .marks_pending_list_first = true,
                           .always_checks_gc_overhead = false,
                           .has_metaspace = false,
                           .corrects_heap_sizes = false,
                           .can_decline_default_collector = true,
                           .bounds_tenuring_thresholds = false,
                           .parallel_initial_mark_by_default = false,
                           .prints_gc_cause_by_default = false};

// 8u472.
inline constexpr Jdk kJdk8{.version = 8,
                           .clock_tick = std::chrono::nanoseconds{1},
                           .tlab_share_counts_real_bytes = true,
                           .clears_phantom_references = true,
                           .marking_array_stride = 2048,
                           .par_new_stops_promoting_on_failure = true,
                           .par_new_keeps_threshold_on_failure = true,
                           .cms_resizes_like_tenured = true,
                           .parallel_old_follows_finalizers_first = false,
                           .marks_pending_list_first = false,
                           .always_checks_gc_overhead = true,
                           .has_metaspace = true,
                           .corrects_heap_sizes = true,
                           .can_decline_default_collector = false,
                           .bounds_tenuring_thresholds = true,
                           .parallel_initial_mark_by_default = true,
                           .prints_gc_cause_by_default = true};

}  // namespace gcsim
