#include "sim/logs/join/join_segments.h"

#include <algorithm>
#include <functional>
#include <tuple>
#include <utility>

#include "sim/logs/base/duplicates.h"
#include "sim/logs/join/log_gaps.h"
#include "sim/logs/parse/classic_format.h"

namespace gcsim {
namespace {

using namespace std::chrono_literals;

// The first, or with reverse iterators the last, of what `tell` finds among a few entries.
template <class Iterator, class Tell>
auto nearest(Iterator from, Iterator to, Tell tell) -> decltype(tell(*from)) {
  constexpr int kFew = 20;
  for (int i = 0; i < kFew && from != to; ++i, ++from) {
    if (const auto told = tell(*from)) return told;
  }
  return std::nullopt;
}

// A CMS cycle takes its number long before some of its lines.
std::optional<std::uint64_t> number_in_turn(const LogEntry& entry) {
  const bool in_turn =
      entry.kind == EntryKind::young || entry.kind == EntryKind::full || entry.young || entry.old || entry.number == 0U;
  return in_turn ? entry.number : std::nullopt;
}

std::optional<Duration> pause_start(const LogEntry& entry) {
  return entry.kind == EntryKind::phase ? std::nullopt : std::optional{entry.start};
}

std::optional<std::uint64_t> first_number(const LogSegment& segment) {
  return nearest(segment.entries.begin(), segment.entries.end(), number_in_turn);
}

std::optional<std::uint64_t> last_number(const LogSegment& segment) {
  return nearest(segment.entries.rbegin(), segment.entries.rend(), number_in_turn);
}

Duration first_time(const LogSegment& segment) {
  if (segment.first_time || segment.entries.empty()) return segment.first_time.value_or(Duration{});
  return nearest(segment.entries.begin(), segment.entries.end(), pause_start).value_or(segment.entries.front().end());
}

bool could_be_one_jvm(const LogSegment& earlier, const LogSegment& later) {
  const LoggedRun& a = earlier.run;
  const LoggedRun& b = later.run;
  const bool young_differs = a.dialect().shares_young_generation() != b.dialect().shares_young_generation();
  const auto names_young = [](const LogSegment& segment) {
    return nearest(segment.entries.begin(), segment.entries.end(), [](const LogEntry& each) { return each.young; });
  };
  // A segment in which only young collections ran does not name the old generation.
  if (a.collector && b.collector ? a.collector != b.collector
                                 : young_differs && names_young(earlier) && names_young(later)) {
    return false;
  }
  if (a.unified != b.unified || a.stamps != b.stamps) return false;
  if (a.version.earliest > b.version.latest || b.version.earliest > a.version.latest) return false;
  if (!earlier.source.empty() && !later.source.empty() && earlier.source != later.source) return false;
  // The calendar drifts against the JVM's own clock.
  return !earlier.jvm_start_date || !later.jvm_start_date ||
         std::chrono::abs(*earlier.jvm_start_date - *later.jvm_start_date) < 5s + first_time(later) / 100;
}

enum class Fit : std::uint8_t { none, loose, close };

Fit fit_of(const LogSegment& earlier, const LogSegment& later) {
  if (later.begins_a_jvm || !could_be_one_jvm(earlier, later)) return Fit::none;
  const std::optional<std::uint64_t> next = first_number(later);
  if (earlier.entries.empty()) return next == 0U ? Fit::close : Fit::none;

  const LogEntries& entries = earlier.entries;
  const Duration last_start = nearest(entries.rbegin(), entries.rend(), pause_start).value_or(Duration{});
  if (const std::optional<std::uint64_t> last = last_number(earlier); last && next) {
    // JDK 11 gives a young collection's sizes after those of the full one inside it.
    if (*next + 1 < *last || first_time(later) + 2ms < last_start) return Fit::none;
    return earlier.ends_a_jvm ? Fit::none : *next <= *last + 1 ? Fit::close : Fit::loose;
  }
  if (earlier.ends_a_jvm && !earlier.saved) return Fit::none;
  if (earlier.run.stamps != Stamps::none && first_time(later) < last_start) return Fit::none;
  const std::optional<Bytes> left = nearest(entries.rbegin(), entries.rend(), std::mem_fn(&LogEntry::old_at_end));
  const std::optional<Bytes> found =
      nearest(later.entries.begin(), later.entries.end(), std::mem_fn(&LogEntry::old_at_start));
  // The old generation is empty only until something is promoted.
  if (found == Bytes{} && left > Bytes{}) return Fit::none;
  return found && left && about_equal(*found, *left) ? Fit::close : Fit::loose;
}

void merge_jvm_facts(LogSegment& jvm, LogSegment& segment) {
  LoggedRun& run = jvm.run;
  LoggedRun& more = segment.run;
  const auto fill = [](auto& known, const auto& told) {
    if (!known) known = told;
  };
  fill(run.collector, more.collector);
  fill(run.memory, more.memory);
  fill(run.max_tenuring_threshold, more.max_tenuring_threshold);
  fill(run.header.min_heap, more.header.min_heap);
  fill(run.header.initial_heap, more.header.initial_heap);
  fill(run.header.max_heap, more.header.max_heap);
  fill(run.header.region_size, more.header.region_size);
  fill(run.header.processors, more.header.processors);
  fill(run.header.workers, more.header.workers);
  fill(run.header.compressed_oops, more.header.compressed_oops);
  fill(run.header.compressed_class_pointers, more.header.compressed_class_pointers);
  fill(run.header.compact_headers, more.header.compact_headers);
  fill(run.par_new, more.par_new);
  fill(run.serial_old, more.serial_old);
  fill(run.shows_promotion_failures, more.shows_promotion_failures);
  fill(jvm.banner, segment.banner);
  fill(jvm.header_time, segment.header_time);
  fill(jvm.jvm_start_date, segment.jvm_start_date);
  narrow(run.version, more.version);
  if (run.stated_error == StatedError::none) run.stated_error = more.stated_error;
  if (run.options.empty()) {
    run.options = std::move(more.options);
    jvm.options_may_be_cut = segment.options_may_be_cut;
  }
}

void take_end_of(LogSegment& jvm, LogSegment& segment) {
  jvm.ends_a_jvm = segment.ends_a_jvm;
  jvm.saved = segment.saved;
  jvm.tail = std::move(segment.tail);
}

// The entry of JDK 6 to 8 that begins at the end of the JVM's log so far, and ends at the start of the segment.
std::optional<LogEntry> spanning_entry(const LogSegment& jvm, const LogSegment& segment) {
  if (jvm.tail.empty() || segment.head.empty()) return std::nullopt;
  const LogEntry& last = jvm.entries.back();
  std::optional<LogEntry> whole = read_classic_entry(jvm.tail + segment.head, last.place);
  if (whole) {
    whole->start = last.start;
    whole->follows_gap = last.follows_gap;
  }
  return whole;
}

// What is left of an entry whose start is missing is too little to be a collection, but it is named.
void keep_head(LogSegment& segment) {
  if (!segment.head.empty()) segment.entries.push_front({.place = segment.head_place, .start = first_time(segment)});
}

void append(LogSegment& jvm, LogSegment& segment, bool overlaps) {
  std::optional<LogEntry> spanning = overlaps ? std::nullopt : spanning_entry(jvm, segment);
  const bool gap = !overlaps && !segment.run.unified && gap_between(jvm, segment, spanning);
  if (spanning && !gap) {
    jvm.entries.back() = std::move(*spanning);
  } else if (!overlaps) {
    keep_head(segment);
  }
  if (gap && !segment.entries.empty()) segment.entries.front().follows_gap = true;
  merge_jvm_facts(jvm, segment);
  take_end_of(jvm, segment);
  for (; !segment.entries.empty(); segment.entries.pop_front()) {
    LogEntry& entry = segment.entries.front();
    if (entry.number) {
      add_numbered(jvm.entries, std::move(entry));
    } else {
      jvm.entries.push_back(std::move(entry));
    }
  }
}

std::optional<std::size_t> best_to_follow(const std::vector<LogSegment>& jvms, const LogSegment& segment) {
  constexpr std::size_t kMostJvmsAtOnce = 64;
  std::optional<std::size_t> loose;
  for (std::size_t jvm = jvms.size(); jvm-- > 0 && jvms.size() - jvm <= kMostJvmsAtOnce;) {
    const Fit fit = fit_of(jvms[jvm], segment);
    if (fit == Fit::close) return jvm;
    if (fit == Fit::loose && !loose) loose = jvm;
  }
  return loose;
}

}  // namespace

std::vector<LogSegment> join_segments(std::vector<LogSegment> segments) {
  // The rest of an entry with nothing after it has no time of its own.
  const auto is_only_a_head = [](const LogSegment& segment) { return segment.entries.empty() && !segment.header_time; };
  std::ranges::stable_sort(segments, {}, [&](const LogSegment& segment) {
    const Duration time = segment.run.stamps == Stamps::none ? Duration{} : first_time(segment);
    return std::tuple{is_only_a_head(segment), segment.jvm_start_date.value_or(Duration{}) + time,
                      first_number(segment), !segment.header_time, last_number(segment)};
  });

  DuplicateFinder duplicates(segments);
  std::vector<LogSegment> jvms;
  for (LogSegment& segment : segments) {
    if (is_only_a_head(segment)) {
      if (!jvms.empty()) append(jvms.back(), segment, /*overlaps=*/false);
      continue;
    }
    std::optional<std::size_t> jvm;
    for (const DuplicateFinder::Occurrence& seen : duplicates.occurrences_of(segment)) {
      if (jvm || !could_be_one_jvm(jvms[seen.jvm], segment)) continue;
      if (take_out_repeated(jvms[seen.jvm].entries, seen.entry, segment.entries)) jvm = seen.jvm;
    }
    if (jvm && segment.entries.empty()) {
      jvms[*jvm].ends_a_jvm |= segment.ends_a_jvm;
      merge_jvm_facts(jvms[*jvm], segment);
      continue;
    }
    const bool overlaps = jvm.has_value();
    if (!overlaps) jvm = best_to_follow(jvms, segment);
    const std::size_t known = jvm ? jvms[*jvm].entries.size() : 0;
    if (jvm) {
      append(jvms[*jvm], segment, overlaps);
    } else {
      keep_head(segment);
      jvms.push_back(std::move(segment));
    }
    // The last entry that was there may only now be whole.
    const std::size_t grown = jvm.value_or(jvms.size() - 1);
    duplicates.index(jvms[grown].entries, {grown, known - std::min<std::size_t>(known, 2)});
  }
  for (LogSegment& jvm : jvms) mark_gaps(jvm);
  return jvms;
}

}  // namespace gcsim
