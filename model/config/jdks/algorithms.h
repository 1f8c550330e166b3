#pragma once

// The ways in which JDKs differ once they run, as choices for a profile to make.

#include <cstdint>

namespace gcsim {

// What must fit the end of a buffer, so that the heap can be walked once the buffer is given up.
enum class Filler : std::uint8_t { int_array, plain_object };

// How a thread's share of eden is measured, by which its TLABs are sized.
enum class TlabShare : std::uint8_t {
  refills_times_size,
  retired_bytes,  // What is in its last buffer counts towards the next collection.
  all_bytes,
};

struct TlabRules {
  TlabShare share;
  bool divides_in_float;       // Otherwise in double, which can round the share the other way.
  Filler filler;               // A buffer ends in room for this,
  bool reserves_for_prefetch;  // or for all that C2's code may prefetch.
  bool refills_at_least_min_size;
  unsigned least_target_refills;
  bool sums_real_sizes;  // To take waste as a share of. Otherwise it multiplies refills by the desired size.
};

// In which order references go through their phases.
enum class ReferenceSchedule : std::uint8_t {
  kind_by_kind,       // Each kind takes phases 1 to 3, and all that remain are enqueued at the end.
  across_kinds,       // Phases 1 to 4, each of which enqueues as it goes.
  without_reconsider  // The same, without phase 1.
};

// How Reference.clear() writes the referent, which decides what card it dirties.
enum class ReferenceClearing : std::uint8_t {
  in_java,
  without_barrier,
  in_the_jvm,  // Unless it is null already.
};

struct ReferenceRules {
  ReferenceSchedule schedule;
  ReferenceClearing clearing;
  bool clears_phantoms;                    // Otherwise a phantom reference keeps its referent.
  bool scales_workers;                     // A phase that traces nothing takes one for each ReferencesPerThread.
  bool evacuation_failure_counts_as_copy;  // So that a reference to such an object is not discovered.
  bool survive_a_cycle_ending;             // What a CMS cycle has discovered stays listed if a compaction takes over.
};

// In which order a full collection marks the roots and the heads of two lists, the pending references and the
// finalizers. That decides which referents are already marked when their references are reached.
enum class RootOrder : std::uint8_t {
  one_by_one,        // The lists and then the roots, each followed to its end.
  lists_first,       // The same, but all roots are marked before any is followed.
  roots_first,       // The lists wait below the roots on the stack, and so come before the rest of any long array.
  all_together,      // The pending list, the roots and the finalizers are marked, and then followed last to first.
  pending_first,     // That list is followed to its end, and the other waits until the roots are done with the stack.
  finalizers_first,  // That list is followed to its end, and the other is marked with the roots.
};

// When a marker pushes an array's slots, which it does a stride at a time.
enum class ArrayMarking : std::uint8_t {
  first_stride_at_once,  // The rest waits until nothing else does.
  all_later,             // So does the first stride.
  odd_part_at_once,      // What is over after whole strides. Each stride then waits just below the one before.
};

struct MarkingOrder {
  RootOrder roots;
  ArrayMarking arrays;
  bool links_before_referent;  // Of a final reference.
};

struct MarkingRules {
  std::uint32_t array_stride;  // In slots.
  bool pending_list_first;     // Otherwise the finalizer list comes before it.
  MarkingOrder serial;         // Of Serial and CMS,
  MarkingOrder parallel_old;
  MarkingOrder parallel_serial_old;  // and under -XX:-UseParallelOldGC.
};

struct SerialRules {
  bool scans_cards_upwards;    // Otherwise runs of dirty cards are taken from the highest down.
  bool reads_parallels_flags;  // ScavengeBeforeFullGC and NeverTenure.
  bool caps_eden;              // At what it is in the largest young generation.
};

enum class CmsResizing : std::uint8_t { grow_to_free_ratio, like_tenured };

struct CmsRules {
  bool par_new_stops_promoting_on_failure;
  bool par_new_keeps_threshold_on_failure;
  bool par_new_sizes_plabs_together;  // It averages what all workers used, and not what one did.
  bool discovery_dirties_card;        // Of the reference, in a cycle.
  CmsResizing resizing;               // After a full collection.
};

// What a scavenge scans for a run of dirty cards.
enum class CardScan : std::uint8_t {
  whole_objects,  // Those that start in the stripe, however long they are.
  dirty_parts,    // Of an array, only the slots on those cards.
};

// Which references a scavenge offers for discovery, by their referents.
enum class ScavengeDiscovery : std::uint8_t { young, not_yet_copied, young_and_not_yet_copied };

enum class ArrayChunks : std::uint8_t { from_the_end, from_the_front };

struct ScavengeRules {
  CardScan cards;
  ScavengeDiscovery discovery;
  ArrayChunks array_chunks;
  Filler plab_filler;
  bool pushes_copied_targets;           // Otherwise such a pointer is put right at once.
  bool failure_keeps_age;               // Of an object for which there is no room.
  bool refills_queue_from_overflow;     // Otherwise what has overflowed is followed from where it is.
  bool pending_list_follows_cards;      // Otherwise its head is a static field, on the first of them.
  bool references_use_workers_buffers;  // When one thread processes them. Otherwise that has its own.
};

enum class ParallelCompaction : std::uint8_t {
  by_regions,  // The dense prefix is the one that reclaims the most for its work. A young space is split at a region.
  by_objects,  // The prefix takes up MarkSweepDeadRatio. A space is split at an object, and what moves loses its age.
};

// When Parallel tests whether the program does little but collect.
enum class OverheadCheck : std::uint8_t { when_both_generations_want_more, after_each_full_collection };

struct ParallelRules {
  ScavengeRules scavenge;
  ParallelCompaction compaction;
  OverheadCheck overhead_check;
  bool full_collection_resizes_young;
  bool last_cards_start_dirty;  // Those on the page of the card table that the two generations share.
};

}  // namespace gcsim
