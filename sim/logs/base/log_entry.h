#pragma once

// A log on its way from text to a LoggedRun. Files come in any order and can end anywhere, so their entries are first
// gathered as they stand, and only read as collections once the segments of a JVM are joined.

#include <cstdint>
#include <deque>
#include <optional>
#include <string>

#include "sim/logs/base/logged_run.h"

namespace gcsim {

struct LinePlace {
  const std::string* file = nullptr;
  std::uint64_t line = 0;
};

enum class EntryKind : std::uint8_t { untitled, young, full, initial_mark, remark, cleanup, phase };

// JDK 6 to 8 write one for each pause, and later JDKs one for each collection.
struct LogEntry {
  EntryKind kind = EntryKind::untitled;
  GcCause cause = GcCause::unstated;
  bool has_start = false;  // Otherwise `start` is worked out from the end, if that is stamped.
  bool has_end = false;
  bool garbled = false;  // Some figure was lost, so the others may stand in the wrong places.
  bool follows_gap = false;
  bool promotion_failed = false;
  bool concurrent_mode_failure = false;
  LinePlace place;
  Duration start{};
  Duration length{};
  std::optional<OccupancyChange> young, old, heap;
  Rare<OccupancyChange> metadata;
  std::optional<LoggedCpu> cpu;
  Rare<Bytes> printed_average;
  Rare<YoungDetails> details;
  Rare<Duration> reference_time;           // Of a remark.
  Duration CycleRecord::*phase = nullptr;  // The member that holds a concurrent phase's length.

  G1Figures g1;

  // JDK 6 to 8.
  Duration young_length{};
  bool names_young = false;
  bool names_old = false;
  bool only_swept = false;

  // JDK 9 and later.
  bool encloses_full = false;
  bool called_unsafe = false;
  std::optional<std::uint64_t> number;
  Bytes young_capacity_before;  // These three are 0 unless they are logged.
  Bytes old_capacity_before;
  Bytes survivor_capacity;
  Rare<Occupancy> eden_before;

  [[nodiscard]] bool is_collection() const { return kind <= EntryKind::full; }
  [[nodiscard]] bool starts_a_cycle() const { return g1.get<CycleStep>(G1Figure::step) == CycleStep::concurrent_start; }
  [[nodiscard]] Duration end() const { return start + length; }
  [[nodiscard]] std::optional<Bytes> old_at_start() const;
  [[nodiscard]] std::optional<Bytes> old_at_end() const;
};

using LogEntries = std::deque<LogEntry>;

// Frees its room at once, for what is made of the entries.
LogEntry take_first(LogEntries& entries);

// Whether two parts with numbers are of one entry.
bool same_entry(const LogEntry& a, const LogEntry& b);

// Adds to `entry` what another part of it, or another copy, tells.
void merge_into(LogEntry& entry, const LogEntry& part);

// Adds some lines of a numbered entry to the rest of it, if that is among the latest, or else as a new entry. Returns
// whether it is new.
bool add_numbered(LogEntries& entries, LogEntry part);

// JDK 8 notes when it closes one rotated file and opens the next.
struct RotationMark {
  Duration date{};
  std::uint64_t file_number = 0;
};

// A part of a log that certainly comes from one JVM.
struct LogSegment {
  LoggedRun run;       // Only what is said of the JVM as a whole.
  std::string source;  // The container or process, where a gathered log names it.
  LogEntries entries;
  bool begins_a_jvm = false;  // It has a header, and not that of a rotated file.
  bool ends_a_jvm = false;
  bool rotated = false;
  bool clock_has_no_origin = false;  // Its "uptime" may count from the machine's start.
  bool options_may_be_cut = false;
  std::optional<Duration> header_time;
  std::optional<Duration> first_time;  // JDK 9 and later: that of its first line.
  std::optional<Duration> jvm_start_date;
  std::optional<JdkRange> banner;  // What `java -version` printed, perhaps for another JVM.
  std::optional<RotationMark> created, saved;

  // JDK 6 to 8: the text of entries that the file's start and end cut through.
  std::string head, tail;
  LinePlace head_place;
};

// Leaves the versions that both ranges allow, unless there are none.
void narrow(JdkRange& range, const JdkRange& other);

}  // namespace gcsim
