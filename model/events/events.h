#pragma once

// The facts behind each piece of a GC log, in the order in which a JVM would print them. The model always sends them
// all; which are shown, and in what words, is the log writer's business.

#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>

#include "model/base/mutator_terms.h"
#include "model/base/units.h"
#include "model/events/records.h"

namespace gcsim {

struct Occupancy {
  Bytes used;
  Bytes capacity;
};

struct OccupancyChange {
  Bytes before;
  Bytes after;
  Bytes capacity;
};

namespace note {

struct Tlabs {
  const TlabRecord* record;
};

// "Desired survivor size ...". Parallel has no ages to show.
struct Tenuring {
  Bytes desired_survivor_size;
  unsigned threshold;
  const BytesByAge* ages;
};

// Inside the timed scope of that kind.
struct ReferenceCount {
  ReferenceKind kind;
  std::uint64_t count;
};

struct PromotionFailed {};

// A foreground collection took over from a CMS cycle.
struct ConcurrentModeFailure {
  bool interrupted;  // By System.gc().
};

// The end of one generation's step under Serial and CMS.
struct GenerationCollected {
  OccupancyChange change;
};

// The end of a pause under Serial and CMS.
struct HeapCollected {
  OccupancyChange change;
  bool full;  // It held a full collection, so class metadata is shown too.
};

// The end of a collection under Parallel.
struct ParallelCollected {
  OccupancyChange young;
  std::optional<OccupancyChange> old;  // For a full collection.
  OccupancyChange heap;
};

// The lines of PrintAdaptiveSizePolicy.
struct ScavengeSampled {
  Bytes survived;
  Bytes promoted;
  bool overflow;
};
struct AdaptiveSizeStart {
  Duration uptime;
  std::uint64_t collection;
};
struct AdaptiveSizeStop {
  std::uint64_t collection;
};
struct SurvivorSizeComputed {
  float survived_padded_avg;
  float promoted_padded_avg;
  float pretenured_padded_avg;
  unsigned threshold;
  Bytes target_size;
};
struct SizeChoice {
  Bytes before;
  Bytes desired;
  Bytes unlimited;  // What was wanted before the limit applied.
  Bytes limit;
};
struct GenerationSizesComputed {
  double minor_cost;
  double major_cost;
  double mutator_cost;
  double throughput_goal;
  Bytes live_space;
  Bytes free_space;
  SizeChoice eden;
  SizeChoice promo;  // After a young collection it stays as it was.
  bool full;
  Bytes live_space_for_eden{};  // JDK 8 sizes eden before it samples the old generation.
  Bytes eden_capacity{};
  Bytes avg_young_live{};
  Bytes avg_old_live{};
  Bytes old_headroom{};  // The old generation's limit less `avg_old_live`.
};
struct SurvivorsResized {
  std::uint64_t collection;
  Bytes from_before, to_before, from, to;
};
struct OldResized {
  std::uint64_t collection;
  Bytes before, after;
};

// The end of a CMS initial mark or remark.
struct CmsPauseEnded {
  bool remark;
  Occupancy old;
  Occupancy heap;
};

// The start of a remark.
struct YoungOccupancy {
  Occupancy young;
};

struct ConcurrentPhaseStarted {
  Duration uptime;
  std::string_view phase;  // "mark", "preclean", "abortable-preclean", "sweep" or "reset".
};

// Followed by the phase's CPU times.
struct ConcurrentPhaseEnded {
  Duration uptime;
  std::string_view phase;
  Duration working;
  Duration elapsed;
};

struct PrecleanTimedOut {};

}  // namespace note

using LogNote = std::variant<note::Tlabs, note::Tenuring, note::ReferenceCount, note::PromotionFailed,
                             note::ConcurrentModeFailure, note::GenerationCollected, note::HeapCollected,
                             note::ParallelCollected, note::ScavengeSampled, note::AdaptiveSizeStart,
                             note::AdaptiveSizeStop, note::SurvivorSizeComputed, note::GenerationSizesComputed,
                             note::SurvivorsResized, note::OldResized, note::CmsPauseEnded, note::YoungOccupancy,
                             note::ConcurrentPhaseStarted, note::ConcurrentPhaseEnded, note::PrecleanTimedOut>;

}  // namespace gcsim
