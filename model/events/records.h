#pragma once

// What the model reports. Tables, statistics and figures are made from these alone.

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "model/base/ids.h"
#include "model/base/units.h"
#include "model/events/reason.h"
#include "model/events/regional_record.h"

namespace gcsim {

enum class CollectionKind : std::uint8_t { young, full, mixed };

constexpr std::string_view name_of(CollectionKind kind) {
  constexpr std::array<std::string_view, 3> kNames{"young", "full", "mixed"};
  return kNames[static_cast<std::size_t>(kind)];
}

// The cause that the JVM's log would give. `Reason` says more.
enum class GcCause : std::uint8_t {
  allocation_failure,
  system_gc,
  ergonomics,
  cms_initial_mark,
  cms_final_remark,
  evacuation_pause,
  humongous_allocation,
  compaction_pause,
  preventive_collection,
  periodic_collection,
  metadata_threshold,
  heap_inspection,
  // Only a real log has these.
  unstated,
  permanent_generation_full,
  last_ditch,
  gc_locker,
  heap_dump,
  jvmti,
  diagnostic_command,
  code_cache_threshold,
  code_cache_aggressive,
  other,  // Also for a pause of a collector that HotSpot does not have.
};

// Of a GcCause, or of one that was read back from a table.
constexpr bool is_lack_of_room(auto cause) {
  return cause == GcCause::allocation_failure || cause == GcCause::ergonomics || cause == GcCause::evacuation_pause ||
         cause == GcCause::humongous_allocation || cause == GcCause::compaction_pause ||
         cause == GcCause::preventive_collection;
}

constexpr std::string_view name_of(GcCause cause) {
  constexpr std::array<std::string_view, 22> kNames{"Allocation Failure",
                                                    "System.gc()",
                                                    "Ergonomics",
                                                    "CMS Initial Mark",
                                                    "CMS Final Remark",
                                                    "G1 Evacuation Pause",
                                                    "G1 Humongous Allocation",
                                                    "G1 Compaction Pause",
                                                    "G1 Preventive Collection",
                                                    "G1 Periodic Collection",
                                                    "Metadata GC Threshold",
                                                    "Heap Inspection Initiated GC",
                                                    "Unstated",
                                                    "Permanent Generation Full",
                                                    "Last ditch collection",
                                                    "GCLocker Initiated GC",
                                                    "Heap Dump Initiated GC",
                                                    "JvmtiEnv ForceGarbageCollection",
                                                    "Diagnostic Command",
                                                    "CodeCache GC Threshold",
                                                    "CodeCache GC Aggressive",
                                                    "Other"};
  return kNames[static_cast<std::size_t>(cause)];
}

// What a TLAB counts between two collections.
struct TlabCounters {
  std::uint64_t refills = 0;
  std::uint64_t slow_allocations = 0;
  Bytes gc_waste;
  Bytes slow_waste;
  Bytes fast_waste;

  [[nodiscard]] constexpr Bytes waste() const { return gc_waste + slow_waste + fast_waste; }

  constexpr TlabCounters& operator+=(const TlabCounters& other) {
    refills += other.refills;
    slow_allocations += other.slow_allocations;
    gc_waste += other.gc_waste;
    slow_waste += other.slow_waste;
    fast_waste += other.fast_waste;
    return *this;
  }
};

// One thread that took a TLAB since the last collection, as it stood when the pause began.
struct ThreadTlabRecord {
  ThreadId thread{};
  Bytes desired_size;
  Bytes refill_waste_limit;
  float eden_share = 0;  // The average before this collection's sample.
  Bytes allocation;  // What HotSpot takes waste as a share of: its buffers' sizes or, up to JDK 8, an estimate of them.
  TlabCounters counters;
};

struct TlabRecord {
  std::vector<ThreadTlabRecord> threads;  // Newest thread first.
  TlabCounters total;                     // Its slow allocations include those of threads that took no TLAB.
  TlabCounters max;
  Bytes allocation;
  Bytes eden_used;
};

inline constexpr unsigned kMaxAge = 15;
using BytesByAge = std::array<Bytes, kMaxAge + 1>;

// One phase over the lists of one kind of reference, by HotSpot's number. Phase 1 runs for soft references alone. Up to
// JDK 8 each kind has phases 2 and 3. Later, phantom references have only phase 4, and only final ones have phase 3.
struct ReferencePhaseRecord {
  ReferenceKind kind{};
  unsigned phase = 0;
  std::uint64_t entered = 0;  // The length of the lists before the phase,
  std::uint64_t left = 0;     // and after it, with those that it enqueued.
  Bytes traced;               // Copied or marked because of it.
  Duration duration{};
};

struct ReferenceRecord {
  std::array<std::uint64_t, kReferenceKinds.size()> discovered{};
  std::vector<ReferencePhaseRecord> phases;
  std::uint64_t jni_weak_handles = 0;       // Those that were not null when processing reached them.
  std::optional<Duration> soft_age_limit;   // Soft references unused for longer were cleared. None if there are none.
  std::optional<Duration> logged_duration;  // A real log has no phases, but may give the time of them all.

  [[nodiscard]] std::optional<Duration> duration() const {
    std::optional<Duration> sum = logged_duration;
    for (const ReferencePhaseRecord& phase : phases) sum = sum.value_or(Duration{}) + phase.duration;
    return sum;
  }
};

// The program's `get`s of soft references. A miss found its reference cleared.
struct SoftReads {
  std::uint64_t hits = 0;
  std::uint64_t misses = 0;
};

// One GC worker in one parallel phase. Its three times add up to the phase's length.
struct WorkerRecord {
  std::string_view phase;  // A literal, such as "scavenge", "mark" or "weak_phase2".
  unsigned worker = 0;
  Duration start{};
  Duration busy{};
  Duration stealing{};
  Duration idle{};
  std::uint64_t steals = 0;
};

// One question to the promotion average, whether a young collection may run, and the sample that followed.
struct PromotionAttempt {
  Bytes old_room;  // As the collector counts it: free and uncommitted, or under Parallel free alone.
  Bytes young_used;
  bool refused = false;
  std::optional<float> sample;  // Parallel takes none from a refused or failed collection.
};

enum class PromotionFailure : std::uint8_t { none, no_room, no_block, unstated };

constexpr std::string_view name_of(PromotionFailure failure) {
  constexpr std::array<std::string_view, 4> kNames{"none", "no_room", "no_block", "unstated"};
  return kNames[static_cast<std::size_t>(failure)];
}

// What a young collection moved. With the waste in the old generation, the promoted parts add up to its growth.
struct CopyVolumes {
  std::uint64_t copied_objects = 0;
  Bytes copied;  // To the survivor space.
  std::uint64_t promoted_objects = 0;
  Bytes promoted_aged;        // Had reached the tenuring threshold.
  Bytes promoted_overflowed;  // Were younger, but found no room in the survivor space.
  Bytes survivor_buffer_waste;
  Bytes old_buffer_waste;  // Under CMS, the rounding up of small objects and the blocks for saved headers.
};

// What a collection found alive in the young generation.
struct YoungLive {
  Bytes eden;
  Bytes survivors;
};

// Of both generations together, as a GC log counts them: without to-space.
struct HeapTotals {
  Bytes before;
  Bytes after;
  Bytes capacity;
};

// One collection of one generation. "After" is the end of the pause, resizing included; for the first of two
// collections in a pause of Serial or CMS it is the start of the second.
struct CollectionRecord {
  std::uint64_t gc = 0;  // From 1.
  CollectionKind kind{};
  GcCause cause{};
  Reason reason;
  Duration start{};
  Duration pause{};
  std::optional<Duration> cpu;  // Of all GC threads together.
  PromotionFailure promotion_failure = PromotionFailure::none;
  bool concurrent_mode_failure = false;  // It took over from a CMS cycle.
  std::optional<bool> compacted;         // Of a full collection. CMS may only mark and sweep.

  std::optional<HeapTotals> heap;
  bool has_generation_sizes = true;  // If not, as in some entries of real logs, the sizes below mean nothing.
  Bytes eden_before;
  Bytes eden_after;
  Bytes survivor_before;
  Bytes survivor_after;
  Bytes old_before;
  Bytes old_after;
  Bytes eden_capacity;
  Bytes survivor_capacity;
  Bytes old_capacity;
  Bytes old_available;  // Free and uncommitted, after.

  std::optional<YoungLive> young_live;  // Of a simulated scavenge or compaction.

  CopyVolumes copies;
  Bytes pretenured;                            // Allocated directly in the old generation since the collection before.
  std::optional<Bytes> promoted_dead;          // Promoted though unreachable, if that was measured.
  std::optional<Bytes> died_after_promotion;   // Of what was alive when the last evacuation promoted it; likewise.
  Bytes marked;                                // What a full collection found alive.
  Bytes dead_wood;                             // What a full collection left in place though dead.
  std::optional<Bytes> softly_reachable;       // The part of `marked` that only soft references kept alive.
  std::optional<Bytes> awaiting_finalization;  // The part that only finalizers yet to run kept alive.
  std::optional<Bytes> largest_free_block;     // In the old generation, when a full collection began.
  std::uint64_t finalizer_backlog = 0;         // Objects that waited for the finalizer thread when it began.

  unsigned tenuring_threshold = 0;
  bool average_known = true;  // If not, as where a real log lacks its history, the next three mean nothing.
  Bytes avg_promoted;
  Bytes promoted_deviation;
  Bytes padded_avg_promoted;
  // On the young collection that was attempted or, if that was refused, on the full one that ran instead.
  std::optional<PromotionAttempt> attempt;

  TlabRecord tlabs;
  BytesByAge ages{};  // The survivors of a young collection.
  ReferenceRecord references;
  std::vector<WorkerRecord> workers;
  std::optional<RegionalRecord> regional;
  std::optional<std::uint64_t> number_in_log;  // The n of GC(n), in a real log of JDK 9 or later.

  [[nodiscard]] bool promotion_failed() const { return promotion_failure != PromotionFailure::none; }
  [[nodiscard]] std::optional<Bytes> promoted() const {
    if (regional) return regional->promoted;
    return kind == CollectionKind::young && has_generation_sizes ? std::optional{old_after - old_before} : std::nullopt;
  }
};

enum class CycleOutcome : std::uint8_t { completed, concurrent_mode_failure, interrupted, unfinished, undone };

constexpr std::string_view name_of(CycleOutcome outcome) {
  constexpr std::array<std::string_view, 5> kNames{"completed", "concurrent_mode_failure", "interrupted", "unfinished",
                                                   "undone"};
  return kNames[static_cast<std::size_t>(outcome)];
}

// One concurrent cycle. A phase that it did not reach, or that its collector lacks, has length 0.
struct CycleRecord {
  std::uint64_t cycle = 0;     // From 1.
  std::uint64_t after_gc = 0;  // The last collection before it began.
  Reason reason;
  CycleOutcome outcome{};
  Duration start{};
  Duration duration{};
  std::optional<Duration> time_until_full;  // As CMSStats predicted at the start, once it could.
  Duration initial_mark{};
  Duration root_regions{};
  Duration mark{};
  Duration preclean{};
  Duration abortable_preclean{};
  Duration remark{};
  Duration rebuild{};
  Duration cleanup{};
  Duration sweep{};
  Duration reset{};
  std::uint64_t young_collections = 0;  // During it.
  Bytes old_before;
  Bytes old_after;
  Bytes old_capacity;  // At the start.
  Bytes marked;
  Bytes swept;
  Bytes largest_free_block;              // At the end.
  std::optional<Bytes> young_at_remark;  // Used in the young generation, all of which remark scans.
  // Of a collector of regions: those that remark freed, those left to mixed pauses, and those not worth collecting.
  std::optional<std::uint64_t> freed_regions;
  std::optional<std::uint64_t> candidate_regions;
  std::optional<std::uint64_t> pruned_regions;
  ReferenceRecord references;
  std::vector<WorkerRecord> workers;
};

enum class PauseKind : std::uint8_t { young, full, initial_mark, remark, mixed, cleanup };

constexpr std::string_view name_of(PauseKind kind) {
  constexpr std::array<std::string_view, 6> kNames{"young", "full", "initial_mark", "remark", "mixed", "cleanup"};
  return kNames[static_cast<std::size_t>(kind)];
}

constexpr PauseKind pause_kind_of(CollectionKind kind) {
  return kind == CollectionKind::full    ? PauseKind::full
         : kind == CollectionKind::mixed ? PauseKind::mixed
                                         : PauseKind::young;
}

// One stop of the program. It is `full` if it held a full collection.
struct PauseRecord {
  PauseKind kind{};
  Duration start{};
  Duration length{};
  std::optional<Duration> cpu;         // Of all threads together,
  std::optional<Duration> system_cpu;  // and the part of it in the kernel, which only a real log has.
};

enum class Outcome : std::uint8_t { completed, out_of_memory };

constexpr std::string_view name_of(Outcome outcome) {
  return outcome == Outcome::completed ? "completed" : "out_of_memory";
}

// What a whole run adds to its collections, cycles and pauses.
struct RunRecord {
  Outcome outcome = Outcome::completed;
  bool overhead_limit_exceeded = false;  // The kind of OutOfMemoryError; otherwise it is "Java heap space".
  std::uint64_t allocated_objects = 0;
  Bytes allocated;
  Bytes pretenured;  // Allocated directly in the old generation.
  std::optional<std::uint64_t> humongous_allocations;
  SoftReads soft_reads;
  Duration start{};  // Of the program, after the JVM's own start.
  Duration end{};
  Duration gc_cpu{};      // Of all GC threads, concurrent ones included.
  Duration unobserved{};  // The JVM's life before a real log begins.
};

}  // namespace gcsim
