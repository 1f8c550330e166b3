#pragma once

#include <chrono>

#include "model/config/jdks/jdk.h"

namespace gcsim {

inline constexpr Jdk kJdk7{
    .version = 7,
    .update = 161,
    .release = "7u161",
    .startup = kStartupOf7,
    .class_metadata = ClassMetadata::permanent_generation,
    .clock_tick = std::chrono::microseconds{1},
    .log_format = LogFormat::classic_of_7,
    .tlabs = {.share = TlabShare::refills_times_size,
              .divides_in_float = false,
              .filler = Filler::int_array,
              .reserves_for_prefetch = false,
              .refills_at_least_min_size = false,
              .least_target_refills = 1,
              .sums_real_sizes = false},
    .references = {.schedule = ReferenceSchedule::kind_by_kind,
                   .clearing = ReferenceClearing::in_java,
                   .clears_phantoms = false,
                   .scales_workers = false,
                   .evacuation_failure_counts_as_copy = true,
                   .survive_a_cycle_ending = true},
    .marking = {.array_stride = 512,
                .pending_list_first = true,
                .serial = {RootOrder::one_by_one, ArrayMarking::first_stride_at_once, false},
                .parallel_old = {RootOrder::lists_first, ArrayMarking::first_stride_at_once, false},
                .parallel_serial_old = {RootOrder::roots_first, ArrayMarking::first_stride_at_once, false}},
    .promotion_rules = {.jdk = 8,  // Which has the same.
                        .parallel_samples_pretenured = true,
                        .parallel_asks_after_scavenge = true,
                        .parallel_counts_room_to_grow = false,
                        .logs_refusals = true,
                        .full_follows_young = true,
                        .serial_remembers_tight_heap = true,
                        .serial_samples_full_collections = false},
    .serial = {.scans_cards_upwards = false, .reads_parallels_flags = false, .caps_eden = false},
    .cms = {.par_new_stops_promoting_on_failure = false,
            .par_new_keeps_threshold_on_failure = false,
            .par_new_sizes_plabs_together = false,
            .resizing = CmsResizing::grow_to_free_ratio},
    .parallel = {.scavenge = {.cards = CardScan::whole_objects,
                              .discovery = ScavengeDiscovery::young,
                              .array_chunks = ArrayChunks::from_the_end,
                              .plab_filler = Filler::int_array,
                              .pushes_copied_targets = false,
                              .failure_keeps_age = false,
                              .refills_queue_from_overflow = false,
                              .pending_list_follows_cards = false,
                              .references_use_workers_buffers = false},
                 .compaction = ParallelCompaction::by_regions,
                 .overhead_check = OverheadCheck::when_both_generations_want_more,
                 .full_collection_resizes_young = false},
};

}  // namespace gcsim
