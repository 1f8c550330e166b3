#include "sim/logs/join_pieces.h"

#include <algorithm>
#include <functional>
#include <tuple>
#include <utility>

#include "model/jvm/hotspot_collectors.h"
#include "sim/logs/classic_format.h"
#include "sim/logs/log_gaps.h"
#include "sim/logs/repeats.h"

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

std::optional<std::uint64_t> first_number(const LogPiece& piece) {
  return nearest(piece.entries.begin(), piece.entries.end(), number_in_turn);
}

std::optional<std::uint64_t> last_number(const LogPiece& piece) {
  return nearest(piece.entries.rbegin(), piece.entries.rend(), number_in_turn);
}

Duration first_time(const LogPiece& piece) {
  if (piece.first_time || piece.entries.empty()) return piece.first_time.value_or(Duration{});
  return nearest(piece.entries.begin(), piece.entries.end(), pause_start).value_or(piece.entries.front().end());
}

bool could_be_one_jvm(const LogPiece& earlier, const LogPiece& later) {
  const LoggedRun& a = earlier.run;
  const LoggedRun& b = later.run;
  const auto is_parallel = [](const LoggedRun& run) { return run.collector == kParallel; };
  const auto names_young = [](const LogPiece& piece) {
    return nearest(piece.entries.begin(), piece.entries.end(), [](const LogEntry& each) { return each.young; });
  };
  // A piece in which only young collections ran does not name the old generation.
  if (a.collector && b.collector ? a.collector != b.collector
                                 : is_parallel(a) != is_parallel(b) && names_young(earlier) && names_young(later)) {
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

Fit fit_of(const LogPiece& earlier, const LogPiece& later) {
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

void learn_of_jvm(LogPiece& jvm, LogPiece& piece) {
  LoggedRun& run = jvm.run;
  LoggedRun& more = piece.run;
  const auto fill = [](auto& known, const auto& told) {
    if (!known) known = told;
  };
  fill(run.collector, more.collector);
  fill(run.memory, more.memory);
  fill(run.max_tenuring_threshold, more.max_tenuring_threshold);
  fill(run.header.min_heap, more.header.min_heap);
  fill(run.header.initial_heap, more.header.initial_heap);
  fill(run.header.max_heap, more.header.max_heap);
  fill(run.header.processors, more.header.processors);
  fill(run.header.workers, more.header.workers);
  fill(run.header.compressed_oops, more.header.compressed_oops);
  fill(run.par_new, more.par_new);
  fill(run.serial_old, more.serial_old);
  fill(run.shows_promotion_failures, more.shows_promotion_failures);
  fill(jvm.banner, piece.banner);
  fill(jvm.header_time, piece.header_time);
  fill(jvm.jvm_start_date, piece.jvm_start_date);
  narrow(run.version, more.version);
  if (run.stated_error == StatedError::none) run.stated_error = more.stated_error;
  if (run.options.empty()) {
    run.options = std::move(more.options);
    jvm.options_may_be_cut = piece.options_may_be_cut;
  }
}

void take_end_of(LogPiece& jvm, LogPiece& piece) {
  jvm.ends_a_jvm = piece.ends_a_jvm;
  jvm.saved = piece.saved;
  jvm.tail = std::move(piece.tail);
}

// The entry of JDK 6 to 8 that begins at the end of the JVM's log so far, and ends at the start of the piece.
std::optional<LogEntry> spanning_entry(const LogPiece& jvm, const LogPiece& piece) {
  if (jvm.tail.empty() || piece.head.empty()) return std::nullopt;
  const LogEntry& last = jvm.entries.back();
  std::optional<LogEntry> whole = read_classic_entry(jvm.tail + piece.head, last.place);
  if (whole) {
    whole->start = last.start;
    whole->follows_gap = last.follows_gap;
  }
  return whole;
}

// What is left of an entry whose start is missing is too little to be a collection, but it is named.
void keep_head(LogPiece& piece) {
  if (!piece.head.empty()) piece.entries.push_front({.place = piece.head_place, .start = first_time(piece)});
}

void append(LogPiece& jvm, LogPiece& piece, bool overlaps) {
  std::optional<LogEntry> spanning = overlaps ? std::nullopt : spanning_entry(jvm, piece);
  const bool gap = !overlaps && !piece.run.unified && gap_between(jvm, piece, spanning);
  if (spanning && !gap) {
    jvm.entries.back() = std::move(*spanning);
  } else if (!overlaps) {
    keep_head(piece);
  }
  if (gap && !piece.entries.empty()) piece.entries.front().follows_gap = true;
  learn_of_jvm(jvm, piece);
  take_end_of(jvm, piece);
  for (; !piece.entries.empty(); piece.entries.pop_front()) {
    LogEntry& entry = piece.entries.front();
    if (entry.number) {
      add_numbered(jvm.entries, std::move(entry));
    } else {
      jvm.entries.push_back(std::move(entry));
    }
  }
}

std::optional<std::size_t> best_to_follow(const std::vector<LogPiece>& jvms, const LogPiece& piece) {
  constexpr std::size_t kMostJvmsAtOnce = 64;
  std::optional<std::size_t> loose;
  for (std::size_t jvm = jvms.size(); jvm-- > 0 && jvms.size() - jvm <= kMostJvmsAtOnce;) {
    const Fit fit = fit_of(jvms[jvm], piece);
    if (fit == Fit::close) return jvm;
    if (fit == Fit::loose && !loose) loose = jvm;
  }
  return loose;
}

}  // namespace

std::vector<LogPiece> join_pieces(std::vector<LogPiece> pieces) {
  // The rest of an entry with nothing after it has no time of its own.
  const auto is_only_a_head = [](const LogPiece& piece) { return piece.entries.empty() && !piece.header_time; };
  std::ranges::stable_sort(pieces, {}, [&](const LogPiece& piece) {
    const Duration time = piece.run.stamps == Stamps::none ? Duration{} : first_time(piece);
    return std::tuple{is_only_a_head(piece), piece.jvm_start_date.value_or(Duration{}) + time, first_number(piece),
                      !piece.header_time, last_number(piece)};
  });

  Repeats repeats(pieces);
  std::vector<LogPiece> jvms;
  for (LogPiece& piece : pieces) {
    if (is_only_a_head(piece)) {
      if (!jvms.empty()) append(jvms.back(), piece, /*overlaps=*/false);
      continue;
    }
    std::optional<std::size_t> jvm;
    for (const Repeats::Sighting& seen : repeats.sightings_of(piece)) {
      if (jvm || !could_be_one_jvm(jvms[seen.jvm], piece)) continue;
      if (take_out_repeated(jvms[seen.jvm].entries, seen.entry, piece.entries)) jvm = seen.jvm;
    }
    if (jvm && piece.entries.empty()) {
      jvms[*jvm].ends_a_jvm |= piece.ends_a_jvm;
      learn_of_jvm(jvms[*jvm], piece);
      continue;
    }
    const bool overlaps = jvm.has_value();
    if (!overlaps) jvm = best_to_follow(jvms, piece);
    const std::size_t known = jvm ? jvms[*jvm].entries.size() : 0;
    if (jvm) {
      append(jvms[*jvm], piece, overlaps);
    } else {
      keep_head(piece);
      jvms.push_back(std::move(piece));
    }
    // The last entry that was there may only now be whole.
    const std::size_t grown = jvm.value_or(jvms.size() - 1);
    repeats.look_through(jvms[grown].entries, {grown, known - std::min<std::size_t>(known, 2)});
  }
  for (LogPiece& jvm : jvms) mark_gaps(jvm);
  return jvms;
}

}  // namespace gcsim
