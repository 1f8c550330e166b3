#pragma once

// What a real GC log says, whatever its format. Nothing here is inferred from a rule of the collectors.

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "model/config/jvm_setup.h"
#include "model/events/events.h"
#include "model/events/records.h"
#include "sim/logs/base/g1_figures.h"
#include "sim/logs/base/log_dialect.h"
#include "sim/logs/base/rare.h"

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

// Which of a collection's sizes the log gives. The others are 0, and mean nothing.
enum class Sizes : std::uint8_t {
  none,         // The entry is cut.
  heap_only,    // -XX:+PrintGC or -Xlog:gc, or the log begins inside the entry. From JDK 9 on, whole megabytes.
  generations,  // `young`, `old` and `heap`.
};

// What a collection of G1 adds. Its sizes are whole regions from JDK 9 on, and humongous ones count as old.
struct LoggedRegions {
  G1Figures figures;
  CycleStep step = CycleStep::normal;
  // These mean nothing unless the collection has its sizes.
  Bytes eden_before;
  Bytes next_eden;
  std::optional<Bytes> promoted;
  bool promoted_is_estimate = false;
  Bytes humongous_growth;  // Since the collection before, and at least: a cycle may have freed some meanwhile.
  std::optional<std::uint64_t> humongous_allocations;
};

// The sizes are whole kilobytes. The young generation's are those of eden and from-space together.
struct LoggedCollection {
  CollectionKind kind{};
  GcCause cause = GcCause::unstated;
  YoungStep young_step = YoungStep::none;
  Sizes sizes = Sizes::generations;
  bool promotion_failed = false;
  bool concurrent_mode_failure = false;
  bool only_swept = false;              // A full collection of CMS that did not compact.
  bool cut = false;                     // Its entry does not end. `length` is that of the parts that do.
  bool follows_gap = false;             // Collections are missing between the one before it and this one.
  std::optional<std::uint64_t> number;  // The n of GC(n), from JDK 9 on.
  Duration start{};
  Duration length{};
  Duration cpu{};  // User and system. A log with one figure for a whole pause gives it to the last collection.
  OccupancyChange young;
  OccupancyChange old;
  OccupancyChange heap;
  Rare<Occupancy> eden_before;  // From JDK 14 on.
  Bytes old_capacity_before;    // The same, and otherwise 0.
  Bytes old_at_pause_start;     // CMS may sweep between then and a full collection's start.
  // JDK 9 to 22 give the heap between a young step and a full one only as a total in megabytes. The young step's sizes
  // after, and the full one's before, are then estimates that can be out by this much. Otherwise it is 0.
  Bytes margin;
  // The permanent generation, or Metaspace. The capacity of Metaspace is what is reserved on JDK 8, and later what is
  // committed: neither is its limit.
  Rare<OccupancyChange> metadata;
  Rare<Bytes> printed_average;  // The padded average before it, which gc=trace prints as av_promo.
  Rare<YoungDetails> details;
  std::shared_ptr<const LoggedRegions> regions;

  [[nodiscard]] bool has_sizes() const { return sizes == Sizes::generations; }
  [[nodiscard]] bool is_young() const { return kind == CollectionKind::young; }
  [[nodiscard]] bool is_completed_young() const { return is_young() && !promotion_failed; }
  // A full collection that the program or a tool asked for, or class metadata needed.
  [[nodiscard]] bool is_requested() const {
    const bool may_be_the_heap = is_lack_of_room(cause) || cause == GcCause::unstated;
    return kind == CollectionKind::full && young_step == YoungStep::none && !may_be_the_heap;
  }
  [[nodiscard]] Bytes used_before() const { return young.before + old.before; }
  [[nodiscard]] Bytes used_after() const { return young.after + old.after; }
  // Rounding can make it seem to be -1K.
  [[nodiscard]] Bytes promoted() const { return excess(old.after, old.before); }
};

// A figure that is worked out from four others, each cut to whole kilobytes, is out by less than this.
inline constexpr Bytes kLogRounding = 2 * kKiB;

inline Duration excess_time(Duration a, Duration b) { return std::max(a - b, Duration{}); }

inline bool about_equal(Bytes a, Bytes b) { return excess(a, b) + excess(b, a) <= kLogRounding; }

// Small objects bring a collection only when eden is full, so a large one brought this.
inline bool is_far_from_full(const OccupancyChange& young) { return young.before < young.capacity / 4 * 3; }

// Whether there are both, with their sizes, and the program allocated nothing between them.
inline bool back_to_back(const LoggedCollection* first, const LoggedCollection* second) {
  if (first == nullptr || second == nullptr || second->follows_gap) return false;
  if (!first->has_sizes() || !second->has_sizes()) return false;
  return about_equal(first->used_after(), second->used_before());
}

// A young step that was refused and that no full collection followed, as one before a remark can be.
struct LoneRefusal {
  std::uint64_t after_gc = 0;  // How many collections came before it.
  Bytes young_used;
  Bytes old_used;
};

struct LoggedCpu {
  Duration user{};
  Duration system{};
};

inline std::optional<LoggedCpu> sum_of(const std::optional<LoggedCpu>& a, const std::optional<LoggedCpu>& b) {
  if (!a || !b) return a ? a : b;
  return LoggedCpu{a->user + b->user, a->system + b->system};
}

struct LoggedPause : PauseRecord {
  std::optional<LoggedCpu> cpu_times;  // Hundredths of a second.
};

// The major versions that can have written a log. A header gives one; otherwise the shape of the lines narrows them.
struct JdkRange {
  static constexpr unsigned kNoLatest = JdkSpan::kNoEnd;

  unsigned earliest = 6;
  unsigned latest = 8;
  std::optional<unsigned> update;  // 18 of 17.0.18, or 472 of 1.8.0_472. Only a header gives it.

  [[nodiscard]] bool has(unsigned version) const { return JdkSpan{earliest, latest}.has(version); }
  [[nodiscard]] std::optional<unsigned> exact() const {
    return earliest == latest ? std::optional{earliest} : std::nullopt;
  }
  // "17", "6 or 7", "9 to 13" or "14 or later".
  [[nodiscard]] std::string in_words() const {
    std::string first = std::to_string(earliest);
    if (exact()) return first;
    if (latest == kNoLatest) return first + " or later";
    return first + (latest == earliest + 1 ? " or " : " to ") + std::to_string(latest);
  }
};

// What the JVM says of itself outside its entries. Unified logs cut sizes to a whole number of their unit.
struct LoggedHeader {
  std::optional<Bytes> min_heap, initial_heap, max_heap;
  std::optional<Bytes> region_size;    // If it is not stated, the sizes may show it.
  std::optional<unsigned> processors;  // Available to the JVM.
  std::optional<unsigned> workers;     // ParallelGCThreads.
  std::optional<bool> compressed_oops;
  std::optional<bool> compressed_class_pointers;
  std::optional<bool> compact_headers;
};

// An OutOfMemoryError that the text names, as it does if the program's own output is in the same file.
enum class StatedError : std::uint8_t { none, heap_space, overhead_limit, class_metadata };

enum class Stamps : std::uint8_t { none, dates, uptime };

// The life of one JVM, or as much of it as was logged.
struct LoggedRun {
  std::string file;  // The first that it is in.
  // A log of totals from JDK 6 to 8 names it only in its header, and in CMS's own pauses.
  std::optional<CollectorKind> collector;
  bool par_new = false;
  bool serial_old = false;  // Under Parallel.
  bool unified = false;
  JdkRange version;
  std::optional<Bytes> memory;
  LoggedHeader header;
  std::optional<unsigned> max_tenuring_threshold;
  std::vector<std::string> options;  // Of the header.
  Stamps stamps = Stamps::none;      // With `dates`, times count from the first pause.
  bool has_cpu_times = false;
  // Otherwise the logging options hide them: a young collection that a full one follows at once may have failed.
  bool shows_promotion_failures = true;
  // No collection came before the first. The old generation need not be empty: it may hold archived objects.
  bool from_jvm_start = false;
  StatedError stated_error = StatedError::none;

  std::vector<LoggedCollection> collections;  // Empty if the log has only CMS's own pauses.
  std::vector<LoneRefusal> lone_refusals;
  std::vector<LoggedPause> pauses;  // Never empty.
  std::vector<CycleRecord> cycles;
  // From the end of the pause before each gap to the start of the one after it. Nothing is known of these times.
  std::vector<std::pair<Duration, Duration>> gaps;

  [[nodiscard]] const LogDialect& dialect() const { return dialect_of(collector); }
  [[nodiscard]] Duration end_of_last_pause() const {
    return pauses.empty() ? Duration{} : pauses.back().start + pauses.back().length;
  }
  void add_gap_before(Duration start) { gaps.emplace_back(end_of_last_pause(), std::max(start, end_of_last_pause())); }
};

}  // namespace gcsim
