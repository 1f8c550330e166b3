#include "sim/logs/classic_format.h"

#include <algorithm>
#include <array>
#include <utility>

#include "sim/logs/options_file.h"
#include "sim/traces/words.h"

namespace gcsim {
namespace {

// How the lines begin that other logging options add, and that tell nothing that gcsim uses.
constexpr auto kOtherOutput = std::to_array<std::string_view>({"eden space",
                                                               "from space",
                                                               "to   space",
                                                               "object space",
                                                               "the space",
                                                               "class space",
                                                               "ro space",
                                                               "rw space",
                                                               "lgrp ",
                                                               "par new generation",
                                                               "def new generation",
                                                               "tenured generation",
                                                               "concurrent mark-sweep generation",
                                                               "concurrent-mark-sweep perm gen",
                                                               "compacting perm gen",
                                                               "PSYoungGen",
                                                               "ParOldGen",
                                                               "PSOldGen",
                                                               "PSPermGen",
                                                               "Metaspace",
                                                               "No shared spaces",
                                                               "{Heap before",
                                                               "Heap",
                                                               "}",
                                                               "Total time for which",
                                                               "Application time:",
                                                               "TLAB",
                                                               "Adaptive",
                                                               "PSAdaptive",
                                                               "avg_survived",
                                                               "Before GC:",
                                                               "After GC:",
                                                               "Statistics for",
                                                               "--------",
                                                               "Total Free Space:",
                                                               "Max   Chunk Size:",
                                                               "Number of Blocks:",
                                                               "Av.  Block  Size:",
                                                               "Tree      Height:",
                                                               "free=",
                                                               "CMS: Large ",
                                                               "size[",
                                                               "demand: ",
                                                               "CMSCollector",
                                                               "time_until_cms",
                                                               "contiguous_available=",
                                                               "promotion_rate=",
                                                               "cms_allocation_rate=",
                                                               "occupancy=",
                                                               "initiating",
                                                               "data space",
                                                               "CMS: abort preclean",
                                                               "/proc/meminfo",
                                                               "[Unloading class",
                                                               "[Preclean ",
                                                               "[Rescan ",
                                                               "[SoftReference",
                                                               "[weak refs",
                                                               "GC locker:",
                                                               "Finished ",
                                                               "(cardTable:",
                                                               "(re-scanned",
                                                               "UseAdaptiveSizePolicy",
                                                               "Young generation:",
                                                               "Tenured generation:",
                                                               "Tenuring threshold:",
                                                               "GC overhead"});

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

bool is_other_output(std::string_view line) {
  constexpr std::string_view kInStamps = " \t0123456789.,:+-";
  std::size_t after_stamps = line.find_first_not_of(kInStamps);
  while (!line.empty() && after_stamps < line.size() - 1 && line[after_stamps] == 'T' &&
         is_digit(line[after_stamps + 1])) {  // A date.
    after_stamps = line.find_first_not_of(kInStamps, after_stamps + 1);
  }
  if (after_stamps == std::string_view::npos) return std::ranges::none_of(line, is_digit);
  const std::string_view text = line.substr(after_stamps);
  return std::ranges::any_of(kOtherOutput,
                             [&](std::string_view start) { return start[0] == text[0] && text.starts_with(start); });
}

OccupancyChange without(const OccupancyChange& whole, const OccupancyChange& part) {
  return {excess(whole.before, part.before), excess(whole.after, part.after), excess(whole.capacity, part.capacity)};
}

}  // namespace

bool ClassicReader::read(std::string_view line) {
  bool understood = false;
  stamp_ = {};
  for (LogCursor cursor(line); !cursor.at_end();) {
    const std::size_t left = cursor.rest().size();
    if (kBeginsToken[static_cast<unsigned char>(cursor.rest().front())] && read_token(cursor)) understood = true;
    if (cursor.rest().size() == left) cursor.skip(1);
  }
  if (understood || is_other_output(line)) return true;
  if (line.find("garbage-first heap") != std::string_view::npos) reject_collector("G1");
  return false;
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
    case 'a': return open_ && read_young_detail(cursor, open_->details, builder_.run());
    default: return read_number(cursor);
  }
}

bool ClassicReader::read_number(LogCursor& cursor) {
  const std::string_view text = cursor.rest();
  const auto digits = static_cast<std::size_t>(std::ranges::find_if_not(text, is_digit) - text.begin());
  const char next = digits < text.size() ? text[digits] : '\n';
  if (next == 'K' && open_) {
    if (const std::optional<OccupancyChange> change = cursor.change()) {
      take_change(*change);
      return true;
    }
  } else if (next == '-' && digits >= 4) {
    // A figure of another thread's may run straight into the year.
    LogCursor year(text.substr(digits - 4));
    if (const std::optional<Duration> date = year.date()) {
      stamp_ = {.date = date};
      cursor = year;
      return false;
    }
  } else if (next == '.' || next == ',') {
    if (const std::optional<Duration> time = cursor.time()) {
      if (cursor.take(" secs]")) {
        take_time(*time);
        return true;
      }
      if (cursor.take(": ")) stamp_.uptime = time;
      return false;
    }
  }
  cursor.skip(digits);
  return false;
}

bool ClassicReader::read_bracket(LogCursor& cursor) {
  cursor.skip(1);
  if (const bool full = cursor.take("Full GC"); full || cursor.take("GC")) {
    open_pause(cursor, full);
  } else if (cursor.take("Times: user=")) {
    read_times(cursor);
  } else if (cursor.take("CMS-concurrent-") || cursor.take("ASCMS-concurrent-")) {
    read_concurrent_phase(cursor);
  } else if (cursor.at("Pause Init Mark")) {
    reject_collector("Shenandoah");
  } else {
    return open_ && read_part_of_pause(cursor);
  }
  return true;
}

bool ClassicReader::read_part_of_pause(LogCursor& cursor) {
  if (cursor.take("YG occupancy")) return open_->is_remark = true;
  if (cursor.take("1 CMS-") || cursor.take("1 ASCMS-")) {
    const bool remark = cursor.at("remark");
    cursor.skip_past(": ");
    // A foreground collection that only sweeps has them inside its own entry.
    if (open_->expecting != Expecting::heap || open_->young) return true;
    open_->is_remark = remark;
    open_->marked_old = cursor.occupancy();
    open_->expecting = Expecting::pause_time;
    return true;
  }
  if (const bool metaspace = cursor.take("Metaspace");
      metaspace || cursor.take("CMS Perm") || cursor.take("Perm") || cursor.take("PSPermGen")) {
    open_->expecting = Expecting::metadata;
    if (!builder_.run().jdk) builder_.run().jdk = metaspace ? kJdk8.version : kJdk7.version;
    return true;
  }
  for (const std::string_view name : kGenerationNames) {
    if (!cursor.take(name)) continue;
    open_->expecting = builder_.generation(name) == CollectionKind::young ? Expecting::young : Expecting::old;
    return true;
  }
  return false;
}

// What a pause says of itself in passing.
bool ClassicReader::read_aside(LogCursor& cursor) {
  if (cursor.at("--")) {
    const std::size_t dashes = std::min(cursor.rest().find_first_not_of('-'), cursor.rest().size());
    cursor.skip(dashes);
    if (dashes != 2 || !open_ || open_->young || open_->expecting != Expecting::heap) return false;
    return open_->promotion_failed = true;
  }
  if (!open_) return false;
  if (cursor.take("(promotion failed)")) return open_->promotion_failed = true;
  if (cursor.take("(concurrent mode failure)")) return open_->concurrent_mode_failure = true;
  if (!cursor.take("(concurrent mode interrupted)")) return false;
  if (open_->pause.cause == GcCause::unstated) open_->pause.cause = GcCause::system_gc;
  return open_->concurrent_mode_failure = true;
}

bool ClassicReader::read_header(LogCursor& cursor) {
  if (cursor.take("CommandLine flags:")) {
    builder_.run().options = options_in_line(cursor.rest(), kJdk8);
  } else if (cursor.take("Memory: ") && cursor.skip_past("physical ")) {
    if (const std::optional<std::uint64_t> kib = cursor.whole()) builder_.run().memory = *kib * kKiB;
  } else if (cursor.take("GC log file created")) {
    close_pause();
    builder_.header(/*rotated=*/true);
  } else if (cursor.take("GC log file has reached")) {
    close_pause();
  } else if (cursor.at("(1.") && LogCursor(cursor).skip_past("), built on")) {
    close_pause();
    builder_.header(/*rotated=*/false);
    cursor.skip(3);
    builder_.run().jdk = cursor.whole();
  } else {
    return false;
  }
  cursor.skip(cursor.rest().size());
  return true;
}

void ClassicReader::read_concurrent_phase(LogCursor& cursor) {
  times_are_of_collection_ = false;
  for (const auto& [name, phase] : kConcurrentPhases) {
    if (!cursor.take(name)) continue;
    const std::optional<Duration> elapsed = cursor.time() && cursor.take("/") ? cursor.time() : std::nullopt;
    if (elapsed) builder_.concurrent_phase(phase, stamp_, *elapsed);
    cursor.take(" secs]");
  }
}

void ClassicReader::read_times(LogCursor& cursor) {
  const Duration user = cursor.time().value_or(Duration{});
  const Duration system = cursor.take(" sys=") ? cursor.time().value_or(Duration{}) : Duration{};
  if (cursor.take(", real=") && cursor.time()) cursor.take(" secs]");
  if (std::exchange(times_are_of_collection_, false)) builder_.add_cpu_time(user + system);
}

void ClassicReader::take_change(const OccupancyChange& change) {
  OpenPause& open = *open_;
  if (open.expecting == Expecting::young) {
    open.young = change;
    open.expecting = Expecting::young_time;
  } else if (open.expecting == Expecting::old) {
    open.old = change;
    open.expecting = Expecting::heap;
  } else if (open.expecting == Expecting::metadata) {
    open.expecting = open.heap ? Expecting::pause_time : Expecting::heap;
  } else if (!open.heap) {
    open.heap = change;
    open.expecting = Expecting::pause_time;
  }
}

void ClassicReader::take_time(Duration time) {
  if (!open_) return;
  if (open_->expecting == Expecting::young_time) {
    open_->young_length = time;
    open_->expecting = Expecting::heap;
  } else if (open_->expecting == Expecting::pause_time) {
    open_->pause.length = time;
    close_pause();
  }
}

void ClassicReader::open_pause(LogCursor& cursor, bool titled_full) {
  if (cursor.at(" pause (") || cursor.at(" concurrent-") || cursor.at(" remark") || cursor.at(" cleanup")) {
    reject_collector("G1");
  }
  if (open_ && open_->is_remark && !open_->marked_old && !remark_) remark_ = std::exchange(open_, std::nullopt);
  if (open_) remark_.reset();
  close_pause();
  open_ = OpenPause{.pause = {.cause = cursor.cause().value_or(GcCause::unstated),
                              .start = builder_.begin_pause(std::exchange(stamp_, {})),
                              .inside_remark = remark_.has_value()},
                    .titled_full = titled_full};
}

void ClassicReader::close_pause() {
  if (!open_) return;
  OpenPause& open = *open_;
  times_are_of_collection_ = open.heap && (open.young || open.old);
  if (open.marked_old && open.is_remark) {
    builder_.remark(open.pause.start, open.pause.length);
  } else if (open.marked_old) {
    builder_.initial_mark(open.pause.start, open.pause.length, *open.marked_old);
  } else if (open.heap && (open.young || open.old)) {
    add_collections(open, *open.heap);
  } else if (open.heap) {
    builder_.add_bare_pause();
  }
  open_ = std::exchange(remark_, std::nullopt);
}

// The log gives the heap and some of the generations; the rest is their difference.
void ClassicReader::add_collections(OpenPause& open, const OccupancyChange& heap) {
  const bool parallel = builder_.run().collector == CollectorKind::parallel;
  const bool has_young_step = open.young && !(parallel && open.old);
  const OccupancyChange young = open.young.value_or(OccupancyChange{});
  const bool refused = has_young_step && young.before == young.after && !open.promotion_failed && open.old;
  const Bytes old_at_start = excess(heap.before, young.before);

  if (has_young_step && !refused) {
    OccupancyChange old = without(heap, young);
    if (open.old) old.after = open.old->before;
    open.pause.young = {.promotion_failed = open.promotion_failed,
                        .length = open.young_length,
                        .young = young,
                        .old = old,
                        .details = std::move(open.details)};
  }
  if (open.old) {
    OccupancyChange remaining = parallel ? young : without(heap, *open.old);
    if (has_young_step) remaining.before = young.after;
    open.pause.full = {.young_step = refused                        ? YoungStep::refused
                                     : parallel || open.titled_full ? YoungStep::none
                                                                    : YoungStep::bypassed,
                       .concurrent_mode_failure = open.concurrent_mode_failure,
                       .young = remaining,
                       .old = *open.old,
                       .old_at_pause_start = has_young_step ? old_at_start : open.old->before};
  }
  builder_.add(std::move(open.pause));
}

}  // namespace gcsim
