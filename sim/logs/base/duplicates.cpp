#include "sim/logs/base/duplicates.h"

#include <algorithm>
#include <utility>

namespace gcsim {
namespace {

// Where a file begins or ends inside an entry, its neighbours can be in another order.
constexpr std::size_t kNear = 8;

bool is_whole_pause(const LogEntry& entry) { return entry.has_end && entry.kind != EntryKind::phase; }

bool agree(const LogEntry& a, const LogEntry& b) {
  if (a.number ? !same_entry(a, b) : a.start != b.start || a.phase != b.phase) return false;
  if (!a.has_end || !b.has_end) return true;
  return a.length == b.length && (!a.heap || !b.heap || a.heap->after == b.heap->after);
}

std::optional<std::size_t> find_near(const LogEntries& entries, std::size_t place, const LogEntry& wanted) {
  for (std::size_t i = place - std::min(place, kNear); i < std::min(place + kNear, entries.size()); ++i) {
    if (agree(entries[i], wanted)) return i;
  }
  return std::nullopt;
}

}  // namespace

DuplicateFinder::Key DuplicateFinder::key_of(const LogEntry& entry) {
  return {entry.number, entry.number ? Duration{} : entry.start, entry.length};
}

DuplicateFinder::DuplicateFinder(std::span<const LogSegment> segments) {
  for (const LogSegment& segment : segments) {
    const auto first = std::ranges::find_if(segment.entries, is_whole_pause);
    if (first != segment.entries.end()) occurrences_.try_emplace(key_of(*first));
  }
}

void DuplicateFinder::index(const LogEntries& entries, Occurrence from) {
  constexpr std::size_t kMostAlike = 16;
  for (; from.entry < entries.size(); ++from.entry) {
    const LogEntry& entry = entries[from.entry];
    const auto found = is_whole_pause(entry) ? occurrences_.find(key_of(entry)) : occurrences_.end();
    if (found != occurrences_.end() && found->second.size() < kMostAlike) found->second.push_back(from);
  }
}

std::span<const DuplicateFinder::Occurrence> DuplicateFinder::occurrences_of(const LogSegment& segment) const {
  const auto first = std::ranges::find_if(segment.entries, is_whole_pause);
  if (first == segment.entries.end()) return {};
  return occurrences_.at(key_of(*first));
}

bool repeats_a_recent_pause(const LogEntries& entries, const LogEntry& pause) {
  constexpr std::ptrdiff_t kFurthest = 64;
  if (pause.number || !is_whole_pause(pause) || !pause.heap) return false;
  // Two short pauses that change nothing can be alike to the millisecond of their stamps.
  if (pause.heap->before == pause.heap->after && pause.length < std::chrono::milliseconds{1}) return false;
  for (std::ptrdiff_t back = 1; back <= std::min(std::ssize(entries), kFurthest); ++back) {
    const LogEntry& each = *(entries.end() - back);
    if (each.kind != EntryKind::phase && each.start < pause.start) break;
    if (each.has_end && each.heap && each.heap->before == pause.heap->before && agree(each, pause)) return true;
  }
  return false;
}

bool take_out_repeated(LogEntries& entries, std::size_t place, LogEntries& copy) {
  const auto last_pause = std::find_if(entries.rbegin(), entries.rend(), is_whole_pause);
  const auto pauses_end = static_cast<std::size_t>(entries.rend() - last_pause);
  std::vector<std::optional<std::size_t>> originals;
  std::size_t repeated = 0;  // What is not found before this is a remnant at the copy's start.
  for (const LogEntry& each : copy) {
    const std::optional<std::size_t> original = originals.emplace_back(find_near(entries, place, each));
    if (!original && is_whole_pause(each) && place + 1 < pauses_end) return false;
    place = std::max(place, original.value_or(0));
    if (place + 1 < pauses_end || (original && repeated == originals.size() - 1)) repeated = originals.size();
  }

  LogEntries rest;
  for (std::size_t i = 0; i < copy.size(); ++i) {
    if (!originals[i]) {
      if (i >= repeated) rest.push_back(std::move(copy[i]));
    } else if (LogEntry& original = entries[*originals[i]]; !original.number && !original.has_end) {
      original = std::move(copy[i]);
    } else if (original.number ? copy[i].kind != EntryKind::untitled || original.is_collection() : !original.cpu) {
      merge_into(original, copy[i]);
    }
  }
  copy = std::move(rest);
  return true;
}

}  // namespace gcsim
