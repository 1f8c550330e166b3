// The part of ClassicReader that only G1's logs need.
//
// A pause's first bracket has its title and its time, and between them whatever was logged meanwhile. Its sizes stand
// before the time or, with -XX:+PrintGCDetails, some twenty lines further down.

#include <algorithm>
#include <array>
#include <utility>

#include "model/jvm/hotspot_collectors.h"
#include "sim/logs/parse/classic_format.h"

namespace gcsim {
namespace {

constexpr auto kG1Phases = std::to_array<std::pair<std::string_view, Duration CycleRecord::*>>({
    {"root-region-scan-end", &CycleRecord::root_regions},
    {"mark-end", &CycleRecord::mark},
    {"cleanup-end", &CycleRecord::sweep},
});

// Within a pause, each of these has a time of its own.
constexpr auto kTimedParts = std::to_array<std::string_view>(
    {"SoftReference", "WeakReference", "FinalReference", "PhantomReference", "JNI Weak", "Finalize Marking",
     "GC ref-proc", "Unloading,", "Unloading ", "System Dictionary Unloading", "Parallel Unloading",
     "Deallocate Metadata", "Deduplicate Strings"});

bool starts_with_any(const LogCursor& cursor, std::span<const std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view each) { return cursor.at(each); });
}

// "[Object Copy (ms): " or "[Clear CT: 0.1 ms]"
bool is_of_breakdown(std::string_view bracket) {
  constexpr std::size_t kLongest = 60;
  bracket = bracket.substr(0, kLongest);
  bracket = bracket.substr(0, bracket.find('['));
  return contains(bracket, " ms") || contains(bracket, "(ms):") || contains(bracket, ": Min: ");
}

// The statistics of string deduplication have many.
bool is_indented_heading(std::string_view before, std::string_view bracket) {
  return before.starts_with("   ") && before.find_first_not_of(' ') == before.size() - 1 && !bracket.empty() &&
         bracket[0] >= 'A' && bracket[0] <= 'Z' && !bracket.starts_with("Times") &&
         !contains(bracket.substr(0, 8), "GC");
}

// To the bracket's end, or to one of another thread's.
void skip_bracket(LogCursor& cursor) { cursor.skip(std::min(cursor.rest().find_first_of("[]"), cursor.rest().size())); }

// 18.0M(24.0M)->0.0B(5120.0K) Survivors: 0.0B->0.0B Heap: 17.2M(256.0M)->3758.6K(13.0M)]
bool read_g1_sizes(LogCursor& cursor, LogEntry& entry) {
  constexpr auto kLabels =
      std::to_array<std::string_view>({"", "(", ")->", "(", ") Survivors: ", "->", " Heap: ", "(", ")->", "("});
  std::array<Bytes, kLabels.size()> sizes;
  for (std::size_t i = 0; i < kLabels.size(); ++i) {
    const std::optional<Bytes> size = cursor.take(kLabels[i]) ? cursor.rounded_size() : std::nullopt;
    if (!size) return false;
    sizes[i] = *size;
  }
  entry.g1.set(G1Figure::eden_bytes_before, sizes[0].count);
  entry.g1.set(G1Figure::eden_limit_bytes, sizes[1].count);
  entry.g1.set(G1Figure::next_eden_bytes, sizes[3].count);
  entry.g1.set(G1Figure::survivor_bytes_before, sizes[4].count);
  entry.g1.set(G1Figure::survivor_bytes_after, sizes[5].count);
  entry.heap = {sizes[6], sizes[8], sizes[9]};
  return true;
}

}  // namespace

bool ClassicReader::read_g1_bracket(LogCursor& cursor) {
  LoggedRun& run = builder_.run();
  if (cursor.take("GC pause")) {
    open_g1_pause(cursor, EntryKind::young);
  } else if (cursor.take("GC remark")) {
    open_g1_pause(cursor, EntryKind::remark);
  } else if (cursor.take("GC cleanup")) {
    open_g1_pause(cursor, EntryKind::cleanup);
  } else if (cursor.take("GC concurrent-")) {
    read_g1_phase(cursor);
  } else if (cursor.take("G1Ergonomics (")) {
    run.collector = kG1;
    G1Figures of_no_pause;
    if (cursor.skip_past(") ")) g1_notes_.read(cursor, open_ ? open_->entry.g1 : of_no_pause);
    skip_bracket(cursor);
  } else if (cursor.take("Eden: ")) {
    run.collector = kG1;
    take_g1_sizes(cursor);
  } else {
    return read_g1_detail(cursor);
  }
  return true;
}

bool ClassicReader::read_g1_detail(LogCursor& cursor) {
  LoggedRun& run = builder_.run();
  // A file may begin among these.
  const bool is_surely_of_g1 = cursor.at("GC Worker") || cursor.at("GC ref-proc") ||
                               (line_.starts_with("   ") && is_of_breakdown(cursor.rest()));
  if (is_surely_of_g1) run.collector = kG1;
  if (!run.dialect().has_regions) return false;
  if (open_ && !cursor.at("Unloading class") && starts_with_any(cursor, kTimedParts)) {
    open_->in_references = open_->in_references || cursor.at("GC ref-proc");
    ++open_->timed_parts;
    return true;
  }
  if (!is_surely_of_g1 && !is_of_breakdown(cursor.rest()) && !is_indented_heading(before(cursor), cursor.rest()))
    return false;
  if (cursor.at("Humongous Reclaim: ")) narrow(run.version, {8, 8});
  if (open_) g1_notes_.read(cursor, open_->entry.g1);
  skip_bracket(cursor);
  return true;
}

void ClassicReader::open_g1_pause(LogCursor& cursor, EntryKind kind) {
  end_head();
  while (open_) close_pause();
  text_.clear();
  const Duration start = builder_.time_of(std::exchange(stamp_, {}));
  builder_.run().collector = kG1;
  narrow(builder_.run().version, {7, 8});
  open_ = OpenPause{{.kind = kind, .has_start = true, .place = builder_.place(), .start = start}};
  if (kind != EntryKind::young) return;
  LogEntry& entry = open_->entry;
  const auto at_kind = [&] { return cursor.at(" (young)") || cursor.at(" (mixed)") || cursor.at(" (partial)"); };
  if (!at_kind()) entry.cause = cursor.cause().value_or(GcCause::unstated);
  const bool mixed = at_kind() && !cursor.take(" (young)");
  entry.g1.set(G1Figure::step, mixed                            ? CycleStep::mixed
                               : cursor.take(" (initial-mark)") ? CycleStep::concurrent_start
                                                                : CycleStep::normal);
  g1_notes_.hand_over(entry);
}

void ClassicReader::read_g1_phase(LogCursor& cursor) {
  builder_.run().collector = kG1;
  if (open_ && open_->entry.has_end && cursor.at("root-region-scan")) close_pause();
  const std::optional<Duration> end = builder_.run().stamps == Stamps::dates ? stamp_.date : stamp_.uptime;
  for (const auto& [name, phase] : kG1Phases) {
    const std::optional<Duration> length = cursor.take(name) && cursor.take(", ") ? cursor.time() : std::nullopt;
    if (!length) continue;
    if (builder_.segment().entries.empty() && !open_) builder_.time_of(stamp_);
    builder_.add({.kind = EntryKind::phase,
                  .has_start = end.has_value(),
                  .has_end = true,
                  .place = builder_.place(),
                  .start = end.value_or(*length) - *length,
                  .length = *length,
                  .phase = phase});
  }
  skip_bracket(cursor);
}

// A full collection has had its totals, and is closed.
void ClassicReader::take_g1_sizes(LogCursor& cursor) {
  LogEntries& entries = builder_.segment().entries;
  const auto last = std::find_if(entries.rbegin(), entries.rbegin() + std::min<std::ptrdiff_t>(std::ssize(entries), 3),
                                 [](const LogEntry& each) { return each.kind == EntryKind::full; });
  const bool follows_full = !open_ && times_are_of_pause_ && last != entries.rend() && last->kind == EntryKind::full &&
                            !last->g1.has(G1Figure::eden_bytes_before);
  LogEntry of_no_pause;
  read_g1_sizes(cursor, open_ ? open_->entry : follows_full ? *last : of_no_pause);
  if (open_ && open_->entry.has_end) close_pause();
  if (cursor.skip_past("[Perm")) narrow(builder_.run().version, {6, 7});
  if (cursor.skip_past("[Metaspace")) narrow(builder_.run().version, {8, 8});
}

void ClassicReader::take_g1_time(Duration time) {
  LogEntry& entry = open_->entry;
  if (open_->timed_parts > 0) {
    if (--open_->timed_parts == 0 && std::exchange(open_->in_references, false)) entry.reference_time.set(time);
    return;
  }
  if (entry.has_end) return;
  entry.length = time;
  entry.has_end = true;
  if (entry.heap || entry.kind != EntryKind::young) close_pause();
}

}  // namespace gcsim
