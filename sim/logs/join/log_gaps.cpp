#include "sim/logs/join/log_gaps.h"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

namespace gcsim {
namespace {

using namespace std::chrono_literals;

// The whole collections that lie next to a segment's edge, in the order in which they are met.
template <class Iterator>
std::vector<const LogEntry*> collections_from(Iterator from, Iterator to) {
  constexpr std::size_t kMost = 10;
  constexpr int kFurthest = 100;
  std::vector<const LogEntry*> found;
  for (int i = 0; i < kFurthest && from != to && found.size() < kMost; ++i, ++from) {
    if (from->is_collection() && from->has_end) found.push_back(&*from);
  }
  return found;
}

bool old_changes(const LogEntry& first, const LogEntry& second) {
  const std::optional<Bytes> left = first.old_at_end();
  const std::optional<Bytes> found = second.old_at_start();
  return left && found && !about_equal(*left, *found);
}

// The old generation also changes between collections, by large objects and by CMS's sweeping, and a program can idle.
// So it takes both: a change, and a wait, that are out of the ordinary.
bool seems_to_have_gap(const LogSegment& earlier, const LogSegment& later, const std::optional<LogEntry>& spanning) {
  std::vector<const LogEntry*> around = collections_from(earlier.entries.rbegin(), earlier.entries.rend());
  std::ranges::reverse(around);
  const std::size_t edge = around.size();
  for (const LogEntry* each : collections_from(later.entries.begin(), later.entries.end())) around.push_back(each);
  if (edge == 0 || edge == around.size() || around.size() < 3) return false;

  bool often_changes = false;
  std::vector<Duration> waits;
  for (std::size_t i = 1; i < around.size(); ++i) {
    if (i == edge) continue;
    often_changes = often_changes || old_changes(*around[i - 1], *around[i]);
    waits.push_back(around[i]->start - around[i - 1]->start);
  }
  std::ranges::sort(waits);
  const LogEntry& last = *around[edge - 1];
  const LogEntry& next = *around[edge];
  const Duration wait = next.start - last.start;
  const bool changes =
      spanning ? old_changes(last, *spanning) || old_changes(*spanning, next) : old_changes(last, next);
  const bool cut_between = !spanning && (!earlier.tail.empty() || !later.head.empty());
  if (changes && !often_changes && !cut_between) {
    return !earlier.run.dialect().has_concurrent_cycles() || wait / 3 > waits[waits.size() / 2];
  }
  const bool has_sizes = last.old_at_end() && next.old_at_start();
  return (changes || !has_sizes) && earlier.run.stamps != Stamps::none && wait / 4 > waits.back();
}

void mark_missing_numbers(LogSegment& jvm) {
  const std::uint64_t unlogged = jvm.run.dialect().skips_numbers ? 1 : 0;
  std::optional<std::uint64_t> highest;
  for (LogEntry& entry : jvm.entries) {
    const bool of_cycle = entry.kind == EntryKind::phase || entry.kind == EntryKind::remark ||
                          (entry.kind == EntryKind::untitled && !entry.young && !entry.old);
    if (!entry.number || (of_cycle && !highest)) continue;
    if (highest && *entry.number > *highest + 1 + unlogged) entry.follows_gap = true;
    highest = std::max(highest, entry.number);
  }
}

// G1's cycle takes a number after the pause that starts it, and may not use it for long. Up to JDK 8 there are none,
// but a pause finds the survivors that the one before it left.
void mark_missing_g1_collections(LogSegment& jvm) {
  const LogEntry* last = nullptr;
  std::uint64_t unclaimed = jvm.begins_a_jvm ? 0 : 1;
  for (LogEntry& entry : jvm.entries) {
    if (entry.kind != EntryKind::young && entry.kind != EntryKind::full) continue;
    if (last != nullptr && entry.number > last->number && last->number) {
      const std::uint64_t skipped = *entry.number - *last->number - 1;
      entry.follows_gap |= skipped > unclaimed;
      unclaimed = entry.follows_gap ? 1 : unclaimed - skipped;
    } else if (last != nullptr) {
      const std::optional<Bytes> left = last->g1.get<Bytes>(G1Figure::survivor_bytes_after);
      const std::optional<Bytes> found = entry.g1.get<Bytes>(G1Figure::survivor_bytes_before);
      entry.follows_gap |= left && found && left != found;
    }
    if (entry.starts_a_cycle()) unclaimed = 1;
    last = &entry;
  }
}

// Only a full collection, or CMS, frees anything in the old generation.
void mark_missing_full_collections(LogSegment& jvm) {
  const LogEntry* last = nullptr;
  for (LogEntry& entry : jvm.entries) {
    const std::optional<Bytes> found = entry.old_at_start();
    if (last != nullptr && found && last->old_at_end() > *found + 2 * kLogRounding) entry.follows_gap = true;
    last = entry.has_end ? &entry : nullptr;
  }
}

// What passed between two collections in a row.
struct MutatorInterval {
  LogEntry* next = nullptr;
  Duration wait{};
  Bytes promoted;  // By the first of them.
  Bytes old_growth;
  bool old_fell = false;  // Though CMS was not sweeping.
  bool follows_young = false;

  [[nodiscard]] bool old_changed() const { return old_fell || old_growth > kLogRounding; }
};

std::vector<MutatorInterval> mutator_intervals(LogSegment& jvm) {
  std::vector<MutatorInterval> intervals;
  intervals.reserve(jvm.entries.size());
  const LogEntry* last = nullptr;
  bool sweeping = !jvm.begins_a_jvm;
  bool swept = false;  // Since the last collection.
  for (LogEntry& entry : jvm.entries) {
    if (!entry.is_collection()) {
      sweeping = entry.kind == EntryKind::remark;
      swept = swept || sweeping || entry.phase == &CycleRecord::sweep;
      continue;
    }
    const std::optional<Bytes> found = entry.old_at_start();
    const std::optional<Bytes> left = last != nullptr ? last->old_at_end() : std::nullopt;
    if (found && left) {
      intervals.push_back({.next = &entry,
                           .wait = entry.start - last->start,
                           .promoted = excess(*left, last->old_at_start().value_or(*left)),
                           .old_growth = excess(*found, *left),
                           .old_fell = !swept && *left > *found + kLogRounding,
                           .follows_young = last->kind == EntryKind::young && !last->names_old});
    }
    last = entry.has_end ? &entry : nullptr;
    swept = sweeping;
  }
  return intervals;
}

// Large objects and GCLocker also put objects into the old generation between collections, and a program can idle. So
// it takes a long wait, and a change that stands alone and is about what the collections of that time would promote.
bool hides_collections(const MutatorInterval& suspect, std::span<const MutatorInterval> around) {
  constexpr std::size_t kFewest = 4;
  if (around.size() < kFewest || std::ranges::count_if(around, &MutatorInterval::old_changed) > 1) return false;
  const auto median = [&](auto member) {
    std::vector<MutatorInterval> sorted(around.begin(), around.end());
    std::ranges::sort(sorted, {}, member);
    return sorted[(sorted.size() - 1) / 2].*member;
  };
  const Duration usual_wait = std::max<Duration>(median(&MutatorInterval::wait), 1ms);
  if (suspect.wait / 5 * 2 < usual_wait) return false;
  if (suspect.old_fell) return true;
  const Bytes most = std::ranges::max(around, {}, &MutatorInterval::promoted).promoted;
  return suspect.follows_young && suspect.next->cause != GcCause::gc_locker &&
         suspect.old_growth >= median(&MutatorInterval::promoted) && most != Bytes{} &&
         std::cmp_less_equal(suspect.old_growth / most, suspect.wait / usual_wait);
}

void mark_gaps_in_time(LogSegment& jvm) {
  constexpr std::size_t kNeighbours = 10;
  const std::vector<MutatorInterval> all = mutator_intervals(jvm);
  for (std::size_t i = 0; i < all.size(); ++i) {
    const std::size_t from = i - std::min(i, kNeighbours);
    const auto around = std::span(all).subspan(from, std::min(i + kNeighbours + 1, all.size()) - from);
    if (all[i].old_changed() && hides_collections(all[i], around)) all[i].next->follows_gap = true;
  }
}

// People keep only the lines with "Full". With eden so empty, Parallel's full collection came after a young one.
void mark_missing_young_collections(LogSegment& jvm) {
  if (std::ranges::count(jvm.entries, EntryKind::young, &LogEntry::kind) > 0) return;
  for (const MutatorInterval& each : mutator_intervals(jvm)) {
    LogEntry& full = *each.next;
    const bool for_the_heap = full.cause == GcCause::ergonomics || full.cause == GcCause::unstated;
    if (for_the_heap && each.old_changed() && full.young && full.young->before < full.young->capacity / 2) {
      full.follows_gap = true;
    }
  }
}

}  // namespace

bool gap_between(const LogSegment& earlier, const LogSegment& later, const std::optional<LogEntry>& spanning) {
  if (!earlier.saved || !later.created) return seems_to_have_gap(earlier, later, spanning);
  if (std::chrono::abs(later.created->date - earlier.saved->date) > 2s) return true;
  // After the last number the JVM starts again from 0.
  if (later.created->file_number == 0) return seems_to_have_gap(earlier, later, spanning);
  return later.created->file_number != earlier.saved->file_number + 1;
}

void mark_gaps(LogSegment& jvm) {
  const LogDialect& dialect = jvm.run.dialect();
  if (dialect.has_regions) return mark_missing_g1_collections(jvm);
  if (jvm.run.unified) return mark_missing_numbers(jvm);
  if (dialect.collector && !dialect.has_concurrent_cycles()) mark_missing_full_collections(jvm);
  if (dialect.logs_collections_apart) mark_missing_young_collections(jvm);
  if (jvm.run.stamps != Stamps::none) mark_gaps_in_time(jvm);
}

}  // namespace gcsim
