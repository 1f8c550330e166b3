#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "model/events/records.h"

namespace gcsim {

// So many full collections in a row, all forced by the promotion average, count as being locked in.
inline constexpr std::uint64_t kLockInLength = 10;

inline constexpr std::size_t kReferencePhases = 4;

// Full collections in a row that the promotion average forced, and the state that the last of them left.
struct ForcedStreak {
  std::uint64_t first_gc = 0;
  std::uint64_t length = 0;
  Rule rule = rule::kEdenFull;
  Bytes old_room;
  std::optional<Bytes> average;  // A real log may show the refusals, and not the average behind them.
  std::optional<Bytes> deviation;
};

inline constexpr std::array kPauseKinds{PauseKind::young,  PauseKind::full,  PauseKind::initial_mark,
                                        PauseKind::remark, PauseKind::mixed, PauseKind::cleanup};

// Of the pauses of one kind.
struct PauseLengths {
  std::uint64_t count = 0;
  std::optional<Duration> p50;
  std::optional<Duration> p75;
  std::optional<Duration> p95;
  std::optional<Duration> p99;
  std::optional<Duration> max;
};

// The mutator's share, from 0 to 1, of the worst window of some length. A run that is shorter has none.
struct WindowUtilization {
  std::optional<double> minimum;  // MMU
  std::optional<double> bounded;  // BMU
};

// What a finished run, simulated or logged, measured. `RunMeter` makes it, and measures.h names what users see of it.
struct RunMeasures : RunRecord {
  bool has_regions = false;             // Its collections were of regions.
  std::uint64_t young_collections = 0;  // Without promotion failures. A pause that fails to evacuate regions counts.
  std::uint64_t mixed_collections = 0;
  std::uint64_t full_collections = 0;
  std::uint64_t forced_full_collections = 0;
  std::uint64_t unexplained_full_collections = 0;
  std::uint64_t promotion_failures = 0;
  std::uint64_t evacuation_failures = 0;
  std::uint64_t no_block_failures = 0;
  std::uint64_t concurrent_mode_failures = 0;
  std::uint64_t cycles = 0;
  std::uint64_t completed_cycles = 0;
  ForcedStreak longest_streak;
  bool ends_locked_in = false;

  Bytes promoted;
  Bytes freed_in_eden;
  Bytes survived;         // In a survivor space, summed over the young collections.
  Bytes left_after_full;  // In the heap, summed over the full collections.
  CopyVolumes copies;
  std::optional<Bytes> promoted_dead;
  std::optional<Bytes> died_after_promotion;
  Bytes marked;
  std::optional<Bytes> final_old_available;
  TlabCounters tlabs;
  std::array<std::uint64_t, kReferenceKinds.size()> discovered{};
  std::array<Duration, kReferenceKinds.size()> processing_by_kind{};
  std::array<Duration, kReferencePhases> processing_by_phase{};
  std::uint64_t longest_finalizer_backlog = 0;
  std::optional<Duration> least_soft_age_limit;
  std::optional<Bytes> most_softly_reachable;

  Duration paused{};
  Duration in_young_collections{};
  Duration in_mixed_collections{};
  Duration in_full_collections{};
  Duration cycle_marking{};  // These three are of the completed cycles.
  Duration cycle_sweeping{};
  Duration cycle_pauses{};
  Duration last_collection_end{};  // Of those that succeeded.
  std::optional<Duration> reference_processing;
  std::optional<Duration> longest_pause;
  std::array<PauseLengths, kPauseKinds.size()> pauses_by_kind;
  WindowUtilization in_10ms;
  WindowUtilization in_100ms;
  WindowUtilization in_1s;
  WindowUtilization in_10s;

  [[nodiscard]] bool completed() const { return outcome == Outcome::completed; }
  [[nodiscard]] bool locked_in() const { return longest_streak.length >= kLockInLength; }
  [[nodiscard]] Bytes mean_survived() const { return young_collections == 0 ? Bytes{} : survived / young_collections; }
  [[nodiscard]] Bytes mean_left_after_full() const {
    return full_collections == 0 ? Bytes{} : left_after_full / full_collections;
  }
  [[nodiscard]] const PauseLengths& pauses(PauseKind kind) const {
    return pauses_by_kind[static_cast<std::size_t>(kind)];
  }
};

}  // namespace gcsim
