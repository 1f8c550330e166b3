#pragma once

// What a real GC log says, whatever its format. Nothing here is inferred from a rule of the collectors.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/flags/jvm_setup.h"
#include "model/records/log_notes.h"
#include "model/records/records.h"

namespace gcsim {

// What further logging options add to a young collection.
struct YoungDetails {
  std::optional<unsigned> tenuring_threshold;
  std::vector<Bytes> ages;        // Indexed by age; empty if they are not logged.
  std::optional<Bytes> promoted;  // To the byte.
  float pretenured_padded_avg = 0;
  std::optional<float> promoted_padded_avg;
};

// What came before a full collection in its pause, under Serial and CMS. Parallel logs each collection on its own.
enum class YoungStep : std::uint8_t {
  none,
  bypassed,  // There was none, although the pause did not begin as a full one.
  refused,
  ran,
};

// The sizes are whole kilobytes. The young generation's are those of eden and from-space together.
struct LoggedCollection {
  CollectionKind kind{};
  GcCause cause = GcCause::unstated;
  YoungStep young_step = YoungStep::none;
  bool promotion_failed = false;
  bool concurrent_mode_failure = false;
  Duration start{};
  Duration length{};
  Duration cpu{};
  OccupancyChange young;
  OccupancyChange old;
  Bytes old_at_pause_start;  // CMS may sweep between then and a full collection's start.
  YoungDetails details;

  [[nodiscard]] bool is_young() const { return kind == CollectionKind::young; }
  [[nodiscard]] bool is_completed_young() const { return is_young() && !promotion_failed; }
  // A full collection that the program or a tool asked for, or class metadata needed.
  [[nodiscard]] bool is_requested() const {
    const bool may_be_the_heap =
        cause == GcCause::allocation_failure || cause == GcCause::ergonomics || cause == GcCause::unstated;
    return !is_young() && young_step == YoungStep::none && !may_be_the_heap;
  }
  // Rounding can make it seem to be -1K.
  [[nodiscard]] Bytes promoted() const { return excess(old.after, old.before); }
};

// A figure that is worked out from four others, each cut to whole kilobytes, is out by less than this.
inline constexpr Bytes kLogRounding = 2 * kKiB;

// Whether there are both, and the program allocated nothing between them.
inline bool back_to_back(const LoggedCollection* first, const LoggedCollection* second) {
  if (first == nullptr || second == nullptr) return false;
  const Bytes before = second->young.before + second->old.before;
  const Bytes after = first->young.after + first->old.after;
  return excess(before, after) + excess(after, before) <= kLogRounding;
}

enum class Stamps : std::uint8_t { none, dates, uptime };

// The life of one JVM, or as much of it as was logged.
struct LoggedRun {
  std::string file;  // The first that it is in.
  std::optional<CollectorKind> collector;
  bool par_new = false;
  bool serial_old = false;  // Under Parallel.
  bool unified = false;
  std::optional<unsigned> jdk;
  std::optional<Bytes> memory;
  std::optional<unsigned> max_tenuring_threshold;
  std::vector<std::string> options;  // Of the header.
  Stamps stamps = Stamps::none;      // With dates alone, times count from the first pause.
  bool has_cpu_times = false;

  std::vector<LoggedCollection> collections;
  std::vector<PauseRecord> pauses;
  std::vector<CycleRecord> cycles;

  // The old generation is empty only until something is promoted.
  [[nodiscard]] bool begins_at_jvm_start() const { return collections.front().old.before == Bytes{}; }
};

}  // namespace gcsim
