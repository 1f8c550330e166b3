#include "sim/logs/parse/classic_format.h"

#include <algorithm>
#include <array>
#include <utility>

#include "model/jvm/hotspot_collectors.h"
#include "sim/logs/parse/console_lines.h"
#include "sim/logs/parse/other_collectors.h"
#include "sim/logs/parse/young_details.h"
#include "sim/system/words.h"

namespace gcsim {
namespace {

constexpr std::size_t kLongestClassicPrefix = 300;
constexpr std::size_t kLongestEntry = 1 << 16;  // Of one that spans files.

constexpr auto kConcurrentPhases = std::to_array<std::pair<std::string_view, Duration CycleRecord::*>>({
    {"mark: ", &CycleRecord::mark},
    {"preclean: ", &CycleRecord::preclean},
    {"abortable-preclean: ", &CycleRecord::abortable_preclean},
    {"sweep: ", &CycleRecord::sweep},
    {"reset: ", &CycleRecord::reset},
});

// The characters that something of interest can begin with.
constexpr std::array<bool, 256> kBeginsToken = [] {
  std::array<bool, 256> begins{};
  for (const char c : std::string_view("0123456789[(-DsaCMG")) begins[static_cast<unsigned char>(c)] = true;
  return begins;
}();

bool is_small_letter(char c) { return c >= 'a' && c <= 'z'; }

// A prefix may have a name such as [GC-worker] in it.
bool continues_a_name(std::string_view rest) {
  if (rest.starts_with('-') && !rest.starts_with("--")) return true;
  return !rest.empty() && (rest[0] == ']' || rest[0] == '_' || is_small_letter(rest[0]));
}

// 2016-04-14 22:30:09 GC log file created gc.log.3
std::optional<RotationMark> rotation_mark(std::string_view before, std::string_view rest) {
  constexpr std::size_t kDateLength = 20;
  if (before.size() < kDateLength) return std::nullopt;
  std::string text = std::string(before.substr(before.size() - kDateLength, kDateLength - 1)) + ".000+0000";
  std::ranges::replace(text, ' ', 'T');
  const std::optional<Duration> date = LogCursor(text).date();
  const std::optional<std::uint64_t> number = LogCursor(rest.substr(rest.rfind('.') + 1)).whole();
  if (!date || !number) return std::nullopt;
  return RotationMark{*date, *number};
}

bool is_rest_of_entry(std::string_view line) {
  const auto has = [&](std::string_view part) { return contains(line, part); };
  return has("K->") || has("[Eden: ") || has("[ParNew") || has("[DefNew") ||
         ((has(" secs]") || has("[Times: ")) && !has("concurrent-"));
}

// The line without its digits, which tells a prefix from one line to the next.
std::string shape_of(std::string_view text) {
  std::string shape(text);
  std::erase_if(shape, [](char c) { return is_digit(c) || c == ' '; });
  return shape;
}

}  // namespace

bool ClassicReader::read(std::string_view line, bool ended) {
  bool understood = false;
  line_ = line;
  stamp_ = {};
  stamp_start_ = std::string_view::npos;
  for (LogCursor cursor(line); !cursor.at_end();) {
    const std::size_t left = cursor.rest().size();
    if (kBeginsToken[static_cast<unsigned char>(cursor.rest().front())] && read_token(cursor)) understood = true;
    if (cursor.rest().size() == left) cursor.skip(1);
  }
  ends_in_figure_ = !line.empty() && (is_digit(line.back()) || line.back() == '.');
  if ((open_ || !any_entry_) && text_.size() < kLongestEntry) text_.append(line).append(ended ? "\n" : "");
  if (!any_entry_ && !head_place_ && is_rest_of_entry(line)) head_place_ = builder_.place();
  if (understood || (head_place_ && !any_entry_)) return true;
  return !prefix_.empty() && line.size() < kLongestClassicPrefix && shape_of(line) == prefix_;
}

void ClassicReader::finish() {
  end_head();
  if (open_) builder_.segment().tail = std::move(text_);
  while (open_) close_pause();
}

// The rest of an entry that began in another file ends where the first entry of this one begins.
void ClassicReader::end_head() {
  if (std::exchange(any_entry_, true) || !head_place_) return;
  builder_.segment().head = std::exchange(text_, {});
  builder_.segment().head_place = *head_place_;
}

std::string_view ClassicReader::before(const LogCursor& cursor) const {
  return line_.substr(0, line_.size() - cursor.rest().size());
}

bool ClassicReader::read_token(LogCursor& cursor) {
  switch (cursor.rest().front()) {
    case '[': return read_bracket(cursor);
    case '(': return read_aside(cursor) || read_header(cursor);
    case 'C':
    case 'M':
    case 'G': return read_header(cursor);
    case '-':
      if (cursor.at("--")) return read_aside(cursor);
      [[fallthrough]];
    case 'D':
    case 's':
    case 'a': return open_ && read_young_detail(cursor, open_->entry.details, builder_.run());
    default: return read_number(cursor);
  }
}

bool ClassicReader::read_number(LogCursor& cursor) {
  const std::string_view text = cursor.rest();
  const std::string_view earlier = before(cursor);
  const auto digits = static_cast<std::size_t>(std::ranges::find_if_not(text, is_digit) - text.begin());
  const char next = digits < text.size() ? text[digits] : '\n';
  // A line that was wrapped can begin with the second half of a figure.
  const bool may_be_half = earlier.empty() && ends_in_figure_;
  if ((next == 'K' || next == 'M') && open_) {
    if (const std::optional<OccupancyChange> change = cursor.change()) {
      if (next == 'M') builder_.run().collector = kG1;
      const bool follows_lost_name = open_->expecting > Expecting::metadata && earlier.ends_with(": ");
      open_->entry.garbled |= may_be_half || follows_lost_name;
      take_change(*change);
      return true;
    }
    if (const std::optional<Occupancy> heap = cursor.occupancy()) return take_occupancy(*heap, cursor);
  } else if (next == '-' && digits >= 4) {
    // A figure of another thread's may run straight into the year.
    LogCursor year(text.substr(digits - 4));
    if (const std::optional<Duration> date = year.date()) {
      stamp_ = {.date = date};
      if (year.at(": ")) stamp_start_ = std::min(stamp_start_, earlier.size());
      cursor = year;
      return false;
    }
  } else if (next == '.' || next == ',') {
    if (const std::optional<Duration> time = cursor.time()) {
      if (cursor.take(" secs]")) {
        const bool is_a_length = !may_be_half && !earlier.ends_with('=');
        if (is_a_length) take_time(*time);
        return open_ || any_entry_;
      }
      if (cursor.take(": ")) {
        stamp_.uptime = time;
        stamp_start_ = std::min(stamp_start_, earlier.size());
      }
      return false;
    }
  }
  cursor.skip(digits);
  return false;
}

bool ClassicReader::read_bracket(LogCursor& cursor) {
  const std::string_view prefix = before(cursor).substr(0, stamp_start_);
  cursor.skip(1);
  if (const bool is_title = cursor.at("GC pause"); read_g1_bracket(cursor)) {
    if (is_title && prefix.size() < kLongestClassicPrefix) prefix_ = shape_of(prefix);
  } else if (const bool full = cursor.take("Full GC"); full || cursor.take("GC")) {
    if (continues_a_name(cursor.rest()) && !cursor.at("avg_")) return false;
    if (prefix.size() < kLongestClassicPrefix) prefix_ = shape_of(prefix);
    open_pause(cursor, full);
  } else if (cursor.take("Times: user=")) {
    if (open_ && open_->entry.has_end) close_pause();
    read_times(cursor);
    return any_entry_;
  } else if (cursor.take("CMS-concurrent-") || cursor.take("ASCMS-concurrent-")) {
    read_concurrent_phase(cursor);
  } else if (cursor.at("Pause ")) {
    reject_line_of_other_collector(line_.substr(before(cursor).size() - 1, kLongestClassicPrefix));
    return false;
  } else {
    return open_ && read_part_of_pause(cursor);
  }
  return true;
}

bool ClassicReader::read_part_of_pause(LogCursor& cursor) {
  LogEntry& entry = open_->entry;
  if (cursor.take("YG occupancy")) {
    if (entry.names_old) return entry.only_swept = true;
    entry.kind = EntryKind::remark;
    const std::uint64_t kib = cursor.take(": ") ? cursor.whole().value_or(0) : 0;
    if (cursor.at(" K") && kib < kLargestLoggedSize / kKiB) entry.young = {kib * kKiB, kib * kKiB};
    return open_->may_scavenge = true;
  }
  if (cursor.take("weak refs processing")) return open_->in_references = entry.kind == EntryKind::remark;
  if (cursor.at("SoftReference") || cursor.at("WeakReference") || cursor.at("FinalReference") ||
      cursor.at("PhantomReference") || cursor.at("JNI Weak")) {
    return open_->in_reference_kind = true;
  }
  if (cursor.take("Rescan")) {
    open_->may_scavenge = false;
    return true;
  }
  if (cursor.take("1 CMS-") || cursor.take("1 ASCMS-")) {
    const bool remark = cursor.at("remark");
    cursor.skip_past(": ");
    // A foreground collection that only sweeps has them inside its own entry.
    if (entry.names_old) return entry.only_swept = true;
    if (open_->expecting != Expecting::heap || entry.names_young) return true;
    entry.kind = remark ? EntryKind::remark : EntryKind::initial_mark;
    if (const std::optional<Occupancy> old = cursor.occupancy()) entry.old = {old->used, old->used, old->capacity};
    open_->expecting = Expecting::pause_time;
    open_->may_scavenge = false;
    return true;
  }
  if (const bool metaspace = cursor.take("Metaspace");
      metaspace || cursor.take("CMS Perm") || cursor.take("Perm") || cursor.take("PSPermGen")) {
    open_->expecting = Expecting::metadata;
    narrow(builder_.run().version, metaspace ? JdkRange{8, 8} : JdkRange{6, 7});
    return true;
  }
  for (const GenerationName& generation : generation_names()) {
    const std::string_view name = generation.name;
    // What is left of "[CMS-concurrent" or "[CMS Perm" in a line that is cut.
    if (!cursor.take(name) || (name.ends_with("CMS") && (cursor.at("-") || entry.heap))) continue;
    builder_.note_generation(generation);
    const bool young = generation.collected_by == CollectionKind::young;
    (young ? entry.names_young : entry.names_old) = true;
    open_->expecting = young ? Expecting::young : Expecting::old;
    return true;
  }
  return false;
}

// What a pause says of itself in passing.
bool ClassicReader::read_aside(LogCursor& cursor) {
  if (cursor.at("--")) {
    const std::string_view earlier = before(cursor);
    const std::size_t dashes = std::min(cursor.rest().find_first_not_of('-'), cursor.rest().size());
    cursor.skip(dashes);
    const bool in_a_name = !earlier.empty() && (is_small_letter(earlier.back()) || is_digit(earlier.back())) &&
                           !earlier.ends_with("true") && !earlier.ends_with("false");
    if (dashes != 2 || in_a_name || !open_ || open_->entry.young || open_->expecting != Expecting::heap) return false;
    builder_.note_failure_among_totals();
    return open_->entry.promotion_failed = true;
  }
  if (!open_) return false;
  LogEntry& entry = open_->entry;
  if (cursor.take("(promotion failed)") || cursor.take("(to-space ")) return entry.promotion_failed = true;
  if (cursor.take("(concurrent mode failure)")) return entry.concurrent_mode_failure = true;
  if (!cursor.take("(concurrent mode interrupted)")) return false;
  if (entry.cause == GcCause::unstated) entry.cause = GcCause::system_gc;
  return entry.concurrent_mode_failure = true;
}

bool ClassicReader::read_header(LogCursor& cursor) {
  constexpr std::uint64_t kMostKilobytes = 1ULL << 40;
  const std::string_view earlier = before(cursor);
  if (cursor.take("CommandLine flags:")) {
    builder_.run().options = split_listed_flags(cursor.rest());
    // The JVM ends the list with a blank, which an editor may remove, and mostly with the collector's flag.
    builder_.segment().options_may_be_cut = !line_.ends_with(' ') && !line_.ends_with("GC");
  } else if (LogCursor ahead = cursor; ahead.take("Memory: ") && ahead.skip_past("physical ")) {
    prefix_ = shape_of(earlier.substr(0, kLongestClassicPrefix));
    const std::optional<std::uint64_t> kib = ahead.whole();
    if (kib && *kib < kMostKilobytes && ahead.at("k")) builder_.run().memory = *kib * kKiB;
  } else if (cursor.take("GC log file created")) {
    begin_header(/*rotated=*/true);
    builder_.segment().created = rotation_mark(earlier, cursor.rest());
  } else if (cursor.take("GC log file has reached") || cursor.take("GC log rotation request")) {
    close_pause();
    builder_.segment().saved = rotation_mark(earlier, cursor.rest());
  } else if (cursor.at("(1.") && LogCursor(cursor).skip_past("), built on")) {
    begin_header(/*rotated=*/false);
    cursor.skip(1);
    builder_.run().version = cursor.version().value_or(JdkRange{});
  } else {
    return false;
  }
  cursor.skip(cursor.rest().size());
  return true;
}

void ClassicReader::begin_header(bool rotated) {
  end_head();
  while (open_) close_pause();
  builder_.header(rotated);
}

void ClassicReader::read_concurrent_phase(LogCursor& cursor) {
  times_are_of_pause_ = false;
  for (const auto& [name, phase] : kConcurrentPhases) {
    if (!cursor.take(name)) continue;
    if (!cursor.time() || !cursor.take("/")) continue;
    const std::optional<Duration> elapsed = cursor.time();
    if (!elapsed || !cursor.take(" secs]")) continue;
    // Another thread may have taken the stamp apart, so it is not trusted to begin a new segment.
    if (builder_.segment().entries.empty() && !open_) builder_.time_of(stamp_);
    const std::optional<Duration> end = builder_.run().stamps == Stamps::dates ? stamp_.date : stamp_.uptime;
    builder_.note_concurrent_cycle();
    builder_.add({.kind = EntryKind::phase,
                  .has_start = end.has_value(),
                  .has_end = true,
                  .place = builder_.place(),
                  .start = end.value_or(*elapsed) - *elapsed,
                  .length = *elapsed,
                  .phase = phase});
  }
}

void ClassicReader::read_times(LogCursor& cursor) {
  const std::optional<Duration> user = cursor.time();
  const std::optional<Duration> system = cursor.take(" sys=") ? cursor.time() : std::nullopt;
  const bool whole = cursor.take(",");
  if (cursor.take(" real=") && cursor.time()) cursor.take(" secs]");
  if (std::exchange(times_are_of_pause_, false) && user && system && whole) builder_.add_cpu_times({*user, *system});
}

void ClassicReader::take_change(const OccupancyChange& change) {
  OpenPause& open = *open_;
  if (open.expecting == Expecting::young) {
    open.entry.young = change;
    open.expecting = Expecting::young_time;
  } else if (open.expecting == Expecting::old) {
    open.entry.old = change;
    open.expecting = Expecting::old_time;
  } else if (open.expecting == Expecting::metadata) {
    open.entry.metadata.set(change);
    open.expecting = open.entry.heap ? Expecting::pause_time : Expecting::heap;
  } else if (!open.entry.heap) {
    open.entry.heap = change;
    open.expecting = Expecting::pause_time;
  }
}

// A log of totals gives CMS's own pauses one size, and before JDK 8 no name.
bool ClassicReader::take_occupancy(const Occupancy& heap, const LogCursor& after) {
  LogEntry& entry = open_->entry;
  if (open_->expecting != Expecting::heap || entry.names_young || entry.kind == EntryKind::full || !after.at(", ")) {
    return false;
  }
  if (entry.kind == EntryKind::young) entry.kind = marking_ ? EntryKind::remark : EntryKind::initial_mark;
  entry.heap = {heap.used, heap.used, heap.capacity};
  open_->expecting = Expecting::pause_time;
  return true;
}

void ClassicReader::take_time(Duration time) {
  if (!open_) return;
  LogEntry& entry = open_->entry;
  if (builder_.run().dialect().has_regions && entry.kind != EntryKind::full) return take_g1_time(time);
  if (std::exchange(open_->in_reference_kind, false) && open_->in_references) return;
  if (std::exchange(open_->in_references, false)) entry.reference_time.set(time);
  if (open_->expecting == Expecting::young_time || open_->expecting == Expecting::old_time) {
    if (open_->expecting == Expecting::young_time) entry.young_length = time;
    entry.length = entry.young_length + (open_->expecting == Expecting::old_time ? time : Duration{});
    open_->expecting = Expecting::heap;
  } else if (open_->expecting == Expecting::pause_time) {
    entry.length = time;
    entry.has_end = true;
    close_pause();
  }
}

void ClassicReader::open_pause(LogCursor& cursor, bool titled_full) {
  end_head();
  GcCause cause = cursor.cause().value_or(GcCause::unstated);
  const bool inside_remark = open_ && open_->may_scavenge && !remark_ && !titled_full &&
                             (cause == GcCause::unstated || cause == GcCause::cms_final_remark);
  if (inside_remark) {
    open_->may_scavenge = false;
    remark_ = std::exchange(open_, std::nullopt);
    cause = GcCause::cms_final_remark;
  } else {
    while (open_) close_pause();
    text_.clear();
  }
  const EntryKind kind = titled_full                          ? EntryKind::full
                         : cause == GcCause::cms_initial_mark ? EntryKind::initial_mark
                                                              : EntryKind::young;
  const Duration start = builder_.time_of(std::exchange(stamp_, {}));
  open_ = OpenPause{{.kind = kind, .cause = cause, .has_start = true, .place = builder_.place(), .start = start}};
  g1_notes_.hand_over(open_->entry);
}

void ClassicReader::close_pause() {
  if (!open_) return;
  LogEntry& entry = open_->entry;
  // The scavenge before a remark has its cause too, but a change of sizes.
  const bool changes = entry.names_young || (entry.heap && entry.heap->before != entry.heap->after);
  if (entry.kind != EntryKind::full && entry.cause == GcCause::cms_final_remark && !changes && !remark_) {
    entry.kind = EntryKind::remark;
  }
  if (!entry.is_collection()) builder_.note_concurrent_cycle();
  if (entry.kind != EntryKind::young) marking_ = entry.kind == EntryKind::initial_mark;
  entry.garbled |= (entry.names_young && !entry.young) || (entry.names_old && !entry.old);
  times_are_of_pause_ = entry.has_end;
  builder_.add(std::move(entry));
  open_ = std::exchange(remark_, std::nullopt);
}

std::optional<LogEntry> read_classic_entry(std::string_view text, const LinePlace& place) {
  SegmentStore store;
  SegmentBuilder builder(store, place, {});
  ClassicReader reader(builder);
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    reader.read(line, /*ended=*/true);
  }
  const LogEntries& entries = builder.segment().entries;
  const auto last_pause = std::find_if(entries.rbegin(), entries.rend(),
                                       [](const LogEntry& each) { return each.kind != EntryKind::phase; });
  if (last_pause == entries.rend() || !last_pause->has_end || last_pause->garbled) return std::nullopt;
  return *last_pause;
}

}  // namespace gcsim
