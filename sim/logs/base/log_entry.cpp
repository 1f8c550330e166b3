#include "sim/logs/base/log_entry.h"

#include <algorithm>
#include <utility>

#include "sim/system/free_memory.h"

namespace gcsim {
namespace {

// Collections are kept in the order of their numbers, and a concurrent phase comes before a pause in which it ends.
bool belongs_before(const LogEntry& part, const LogEntry& entry) {
  if (part.kind == EntryKind::phase) return entry.is_collection() && entry.has_start && !entry.has_end;
  return part.is_collection() && entry.kind == EntryKind::full && entry.number > part.number;
}

}  // namespace

std::optional<Bytes> LogEntry::old_at_start() const {
  if (garbled || !is_collection()) return std::nullopt;
  if (!number && young && heap) return excess(heap->before, young->before);
  return old ? std::optional{old->before} : std::nullopt;
}

std::optional<Bytes> LogEntry::old_at_end() const {
  if (garbled || !is_collection()) return std::nullopt;
  if (old) return old->after;
  return !number && young && heap ? std::optional{excess(heap->after, young->after)} : std::nullopt;
}

LogEntry take_first(LogEntries& entries) {
  constexpr std::size_t kEntriesPerRelease = 1 << 16;
  LogEntry first = std::move(entries.front());
  if (entries.size() % kEntriesPerRelease == 0) release_free_memory();
  entries.pop_front();
  return first;
}

bool same_entry(const LogEntry& a, const LogEntry& b) {
  // The pauses and phases of a CMS cycle share a number.
  return a.number == b.number &&
         (a.kind == EntryKind::untitled || b.kind == EntryKind::untitled || (a.kind == b.kind && a.phase == b.phase));
}

void merge_into(LogEntry& entry, const LogEntry& part) {
  if (entry.kind == EntryKind::untitled) {
    entry.kind = part.kind;
    entry.phase = part.phase;
  }
  if (entry.cause == GcCause::unstated) entry.cause = part.cause;
  if (!entry.has_start && (part.has_start || part.has_end)) entry.start = part.start;
  if (part.has_end) entry.length = part.length;
  for (const auto flag : {&LogEntry::has_start, &LogEntry::has_end, &LogEntry::promotion_failed,
                          &LogEntry::concurrent_mode_failure, &LogEntry::encloses_full, &LogEntry::called_unsafe}) {
    entry.*flag = entry.*flag || part.*flag;
  }
  for (const auto sizes : {&LogEntry::young, &LogEntry::old, &LogEntry::heap}) {
    if (part.*sizes) entry.*sizes = part.*sizes;
  }
  if (part.metadata) entry.metadata = part.metadata;
  if (part.cpu) entry.cpu = part.cpu;
  entry.g1.merge(part.g1);
  if (!entry.printed_average) entry.printed_average = part.printed_average;
  if (!entry.eden_before) entry.eden_before = part.eden_before;
  if (part.reference_time.get() > entry.reference_time.get()) entry.reference_time = part.reference_time;
  for (const auto size :
       {&LogEntry::young_capacity_before, &LogEntry::old_capacity_before, &LogEntry::survivor_capacity}) {
    entry.*size = std::max(entry.*size, part.*size);
  }

  if (!part.details) return;
  YoungDetails& details = entry.details.edit();
  if (part.details->tenuring_threshold) details.tenuring_threshold = part.details->tenuring_threshold;
  if (part.details->promoted) details.promoted = part.details->promoted;
  details.ages.resize(std::max(details.ages.size(), part.details->ages.size()));
  for (std::size_t age = 0; age < part.details->ages.size(); ++age) {
    details.ages[age] = std::max(details.ages[age], part.details->ages[age]);
  }
}

bool add_numbered(LogEntries& entries, LogEntry part) {
  constexpr std::ptrdiff_t kLatest = 8;
  const auto oldest = entries.rbegin() + std::min(std::ssize(entries), kLatest);
  if (part.kind == EntryKind::young && part.has_end && !entries.empty()) {
    part.encloses_full |= entries.back().kind == EntryKind::full && entries.back().number > part.number;
  }
  const auto found =
      std::find_if(entries.rbegin(), oldest, [&](const LogEntry& each) { return same_entry(each, part); });
  // G1 remarks again if its mark stack has overflowed.
  const bool again = found != oldest && part.kind == EntryKind::remark && found->has_end &&
                     part.start > found->end() + std::chrono::milliseconds{2};
  if (found != oldest && !again) {
    merge_into(*found, part);
    return false;
  }
  const auto last_before =
      std::find_if(entries.rbegin(), oldest, [&](const LogEntry& each) { return !belongs_before(part, each); });
  entries.insert(last_before.base(), std::move(part));
  return true;
}

void narrow(JdkRange& range, const JdkRange& other) {
  if (other.earliest > range.latest || other.latest < range.earliest) return;
  range = {std::max(range.earliest, other.earliest), std::min(range.latest, other.latest),
           range.update ? range.update : other.update};
}

}  // namespace gcsim
