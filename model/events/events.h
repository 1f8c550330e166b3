#pragma once

// What happens within and between pauses, as it happens. The model always sends every event. Which of them a GC log
// shows, where, and in what words, is the business of its writer.

#include <array>
#include <cstddef>
#include <cstdint>
#include <variant>

#include "model/base/ids.h"
#include "model/base/units.h"
#include "model/events/records.h"
#include "model/events/size_decisions.h"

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

// Where a young space lies, counted from the bottom of the young generation.
struct SpaceExtent {
  Bytes bottom;
  Occupancy size;
};

struct SpaceCapacities {
  Bytes eden;
  Bytes survivor;
  Bytes old;
};

// The timed parts of a pause, which nest.
enum class GcPhase : std::uint8_t {
  pause,
  full_pause,  // One that was asked to collect the whole heap.
  // The collection of one generation.
  def_new,
  par_new,
  tenured,
  cms,
  marking,  // Of a full collection, with its references.
  // References.
  references,  // Of one kind.
  jni_weak_handles,
  preclean_references,  // Of one kind.
  // A remark.
  parallel_rescan,
  serial_rescan,
  rescan_changes,
  rescan_roots,
  remark_references,
};

struct TimedPhase {
  GcPhase phase{};
  GcCause cause{};             // Of a pause.
  ReferenceKind references{};  // Of a phase that is of one kind.
};

enum class ConcurrentPhase : std::uint8_t { mark, preclean, abortable_preclean, sweep, reset, root_regions, rebuild };

constexpr Duration& length_in(CycleRecord& cycle, ConcurrentPhase phase) {
  constexpr std::array kLengths{&CycleRecord::mark,   &CycleRecord::preclean, &CycleRecord::abortable_preclean,
                                &CycleRecord::sweep,  &CycleRecord::reset,    &CycleRecord::root_regions,
                                &CycleRecord::rebuild};
  return cycle.*kLengths[static_cast<std::size_t>(phase)];
}

namespace event {

struct PhaseBegan {
  TimedPhase what;
  Duration uptime;
};
struct PhaseEnded {
  TimedPhase what;
  Duration uptime;
  Duration elapsed;
};

// Of the pause or concurrent phase that has just ended, in the operating system's steps of 10 ms.
struct CpuTimes {
  enum class Status : std::uint8_t { valid, first_reading_failed, second_reading_failed };

  Status status = Status::valid;
  Duration user{};
  Duration system{};
  Duration real{};
};

// For the pause that is about to begin.
struct TlabsRetired {
  const TlabRecord* record;
};

struct TenuringThresholdSet {
  Bytes desired_survivor_size;
  unsigned threshold;
  const BytesByAge* ages;  // Parallel keeps none.
};

struct ReferencesDiscovered {
  ReferenceKind kind;
  std::uint64_t count;
};

struct PromotionFailed {};

struct GenerationCollected {
  OccupancyChange change;
};

// What a pause has done to the heap.
struct PauseSizes {
  PauseKind kind;  // It is `full` if the pause held a full collection.
  OccupancyChange young;
  OccupancyChange old;
  SpaceCapacities capacities_before{};

  [[nodiscard]] constexpr OccupancyChange heap() const {
    return {young.before + old.before, young.after + old.after, young.capacity + old.capacity};
  }
};

// Parallel's policy at work after a collection. Its decisions come between these two.
struct ResizingBegan {
  Duration uptime;
  std::uint64_t collection;
};
struct ResizingEnded {
  std::uint64_t collection;
};
struct SurvivorsResized {
  std::uint64_t collection;
  Bytes from_before, to_before, from, to;
};
struct OldResized {
  std::uint64_t collection;
  Bytes before, after;
};

struct ConcurrentPhaseBegan {
  ConcurrentPhase phase;
  Duration uptime;
};
struct ConcurrentPhaseEnded {
  ConcurrentPhase phase;
  Duration uptime;
  Duration working;
  Duration elapsed;
};
struct PrecleanTimedOut {};
struct RemarkBegan {
  Occupancy young;
};
// A collection in a pause took over from a cycle.
struct CycleCutShort {
  bool interrupted;  // The program or a tool asked for it.
};

// The heap as the JVM leaves it.
struct Exited {
  Duration uptime;
  SpaceExtent eden, from, to;
  Occupancy old;
};

}  // namespace event

using GcEvent = std::variant<event::PhaseBegan, event::PhaseEnded, event::CpuTimes, event::TlabsRetired,
                             event::TenuringThresholdSet, event::ReferencesDiscovered, event::PromotionFailed,
                             event::GenerationCollected, event::PauseSizes, ScavengeSample, event::ResizingBegan,
                             SurvivorDecision, GenerationSizesDecision, event::SurvivorsResized, event::OldResized,
                             event::ResizingEnded, event::ConcurrentPhaseBegan, event::ConcurrentPhaseEnded,
                             event::PrecleanTimedOut, event::RemarkBegan, event::CycleCutShort, event::Exited>;

}  // namespace gcsim
