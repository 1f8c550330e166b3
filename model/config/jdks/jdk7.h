#pragma once

#include <chrono>

#include "model/config/jdks/jdk.h"

namespace gcsim {

inline constexpr Jdk kJdk7{
    .version = 7,
    .release = "7u161",
    .is_simulated = true,
    .startup = kStartupOf7,
    .class_metadata = ClassMetadata::permanent_generation,
    .clock_tick = std::chrono::microseconds{1},
    .tlab_share = TlabShare::refills_times_size,
    .clears_phantom_references = false,
    .marking_array_stride = 512,
    .marks_pending_list_first = true,
    .log_format = LogFormat::classic_of_7,
    .promotion_rules = {.jdk = 8,  // Which has the same.
                        .parallel_samples_pretenured = true,
                        .parallel_asks_after_scavenge = true,
                        .parallel_counts_room_to_grow = false,
                        .logs_refusals = true,
                        .full_follows_young = true,
                        .serial_remembers_tight_heap = true,
                        .serial_samples_full_collections = false},
    .par_new_stops_promoting_on_failure = false,
    .par_new_keeps_threshold_on_failure = false,
    .cms_resizing = CmsResizing::grow_to_free_ratio,
    .parallel_old_root_order = RootOrder::lists_first,
    .overhead_check = OverheadCheck::when_both_generations_want_more,
};

}  // namespace gcsim
