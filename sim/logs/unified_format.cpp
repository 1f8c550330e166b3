#include "sim/logs/unified_format.h"

#include <algorithm>
#include <array>
#include <utility>

namespace gcsim {
namespace {

using namespace std::chrono_literals;

constexpr auto kConcurrentPhases = std::to_array<std::pair<std::string_view, Duration CycleRecord::*>>({
    {"Mark ", &CycleRecord::mark},
    {"Preclean ", &CycleRecord::preclean},
    {"Abortable Preclean ", &CycleRecord::abortable_preclean},
    {"Sweep ", &CycleRecord::sweep},
    {"Reset ", &CycleRecord::reset},
});

constexpr auto kLevelsAndTags = std::to_array<std::string_view>({"info", "debug", "trace", "gc,", "gc ", "safepoint"});

// How a line begins that only another collector logs.
constexpr auto kOtherCollectors = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"Using G1", "G1"},
    {"Eden regions", "G1"},
    {"Pause Young (G1", "G1"},
    {"Pause Young (Normal)", "G1"},
    {"Pause Young (Concurrent Start)", "G1"},
    {"Using The Z", "ZGC"},
    {"Initializing The Z", "ZGC"},
    {"Garbage Collection (", "ZGC"},
    {"Major Collection (", "ZGC"},
    {"Minor Collection (", "ZGC"},
    {"Using Shenandoah", "Shenandoah"},
    {"Pause Init Mark", "Shenandoah"},
    {"Using Epsilon", "Epsilon"},
});

void reject_other_collectors(const LogCursor& cursor) {
  for (const auto& [start, collector] : kOtherCollectors) {
    if (cursor.at(start)) reject_collector(collector);
  }
}

// The decorations are the user's choice. Returns whether a level or a tag among them shows the line to be the JVM's.
bool read_decorations(LogCursor& cursor, Stamp& stamp) {
  constexpr Duration kLongestUptime = 24h * 366 * 10;  // Anything later is a time since 1970.
  bool tagged = false;
  while (cursor.at("[")) {
    LogCursor inside(cursor.rest().substr(1, cursor.rest().find(']') - 1));
    if (inside.rest().find('[') != std::string_view::npos || !cursor.skip_past("]")) return false;
    tagged = tagged || inside.rest() == "gc" ||
             std::ranges::any_of(kLevelsAndTags, [&](std::string_view start) { return inside.at(start); });
    if (const std::optional<Duration> date = inside.date()) stamp.date = date;
    const std::string_view text = inside.rest().substr(0, inside.rest().find(' '));
    if (!text.ends_with('s') || stamp.uptime) continue;
    const std::optional<Duration> time = inside.time(text.ends_with("ms")   ? 1ms
                                                     : text.ends_with("ns") ? 1ns
                                                                            : Duration{1s});
    if (time) (*time > kLongestUptime ? stamp.date : stamp.uptime) = time;
  }
  cursor.skip_blanks();
  return tagged;
}

}  // namespace

bool UnifiedReader::read(std::string_view line) {
  LogCursor cursor(line);
  stamp_ = {};
  // Whatever gathered the log may have put words of its own in front.
  if (!cursor.at("GC(")) cursor.skip(std::min(line.find('['), line.size()));
  const bool tagged = read_decorations(cursor, stamp_);
  LogCursor message = cursor;
  const std::optional<std::uint64_t> number = message.take("GC(") ? message.whole() : std::nullopt;
  if (number && message.take(") ")) {
    message.skip_blanks();
    read_numbered(message, *number);
  } else if ((tagged && (stamp_.uptime || stamp_.date || builder_.run().unified || cursor.at("Using "))) ||
             cursor.at("Promotion failed")) {
    read_message(cursor);
  } else {
    return false;
  }
  return true;
}

void UnifiedReader::read_message(LogCursor cursor) {
  reject_other_collectors(cursor);
  if (cursor.at("Promotion failed")) promotion_failed_ = true;
  if (cursor.at("Using Serial") || cursor.at("Using Parallel") || cursor.at("Using Concurrent Mark Sweep")) {
    finish();
    builder_.header(/*rotated=*/false);
  }
}

void UnifiedReader::read_numbered(LogCursor cursor, std::uint64_t number) {
  reject_other_collectors(cursor);
  if (cursor.take("Pause ")) return read_pause(cursor, entry_of(number));
  for (const std::string_view name : kGenerationNames) {
    if (LogCursor sizes = cursor; sizes.take(name) && sizes.take(": ")) {
      Entry& entry = entry_of(number);
      (builder_.generation(name) == CollectionKind::young ? entry.young : entry.old) = sizes.change();
      return;
    }
  }
  if (cursor.take("User=")) {
    const Duration user = cursor.time().value_or(Duration{});
    const Duration system = cursor.take("s Sys=") ? cursor.time().value_or(Duration{}) : Duration{};
    if (last_collection_ == number) builder_.add_cpu_time(user + system);
  } else if (cursor.at("Promotion failed")) {
    promotion_failed_ = true;
  } else if (cursor.at("Concurrent mode ")) {
    entry_of(number).concurrent_mode_failure = true;
  } else if (cursor.take("Concurrent ")) {
    for (const auto& [name, phase] : kConcurrentPhases) {
      const std::optional<Duration> length = cursor.take(name) ? cursor.time(1ms) : std::nullopt;
      if (length) builder_.concurrent_phase(phase, stamp_, *length);
    }
  } else if (cursor.at("Desired ") || cursor.at("- age ") || cursor.take("AdaptiveSizePolicy::update_averages:  ")) {
    read_young_detail(cursor, entry_of(number).details, builder_.run());
  }
}

// A pause has a line without figures when it starts, if that is logged, and one with them when it ends.
void UnifiedReader::read_pause(LogCursor cursor, Entry& entry) {
  const bool young = cursor.take("Young");
  const bool full = cursor.take("Full");
  const bool remark = cursor.take("Remark");
  if (!young && !full && !remark && !cursor.take("Initial Mark")) return;
  entry.pause.cause = cursor.cause().value_or(GcCause::unstated);
  cursor.skip_blanks();
  const std::optional<OccupancyChange> heap = cursor.change();
  cursor.skip_blanks();
  const std::optional<Duration> length = cursor.time(1ms);
  const bool ends = heap && length && cursor.take("ms");
  if (!ends || !entry.begun) {
    for (std::optional<Duration>* time : {&stamp_.uptime, &stamp_.date}) {
      if (*time && ends) **time -= std::min(**time, *length);
    }
    const bool encloses_full = ends && young && sizeless_ && sizeless_->number > entry.number;
    entry.pause.start = encloses_full ? sizeless_->pause.start : builder_.begin_pause(stamp_);
    entry.pause.inside_remark = young && in_remark_;
    entry.begun = true;
  }
  if (remark) in_remark_ = !ends;
  if (!heap || !length || !ends) return;

  const auto place = open_.begin() + (&entry - open_.data());
  Entry ended = std::move(*place);
  open_.erase(place);
  ended.pause.length = *length;
  ended.heap = *heap;
  builder_.run().unified = true;
  if (young) {
    ended.promotion_failed = std::exchange(promotion_failed_, false);
    end_young(std::move(ended));
  } else if (full) {
    end_full(std::move(ended));
  } else if (remark) {
    builder_.remark(ended.pause.start, *length);
  } else {
    const std::vector<LoggedCollection>& so_far = builder_.run().collections;
    const OccupancyChange old = so_far.empty() ? OccupancyChange{} : so_far.back().old;
    builder_.initial_mark(ended.pause.start, *length, {old.after, old.capacity});
  }
}

void UnifiedReader::end_young(Entry young) {
  const std::optional<Entry> inner = std::exchange(sizeless_, std::nullopt);
  if (inner && inner->number < young.number) builder_.add_bare_pause();
  if (!young.young || !young.old) {
    sizeless_ = std::move(young);
    return;
  }
  last_collection_ = young.number;
  const OccupancyChange young_sizes = *young.young;
  const OccupancyChange old_sizes = *young.old;
  if (inner && inner->number > young.number) {
    // The sizes span both steps, and nothing tells those between them.
    if (young.promotion_failed) {
      young.pause.young = {.promotion_failed = true,
                           .length = young.pause.length - std::min(young.pause.length, inner->pause.length),
                           .young = {young_sizes.before, young_sizes.before, young_sizes.capacity},
                           .old = {old_sizes.before, old_sizes.before, old_sizes.capacity}};
    }
    return add_young_then_full(young, *inner, young_sizes, old_sizes);
  }
  young.pause.young = {.promotion_failed = young.promotion_failed,
                       .young = young_sizes,
                       .old = old_sizes,
                       .details = std::move(young.details)};
  builder_.add(std::move(young.pause));
}

void UnifiedReader::end_full(Entry full) {
  std::optional<Entry> young = std::exchange(sizeless_, std::nullopt);
  if (young && (young->number + 1 != full.number || !full.old)) {
    builder_.add_bare_pause();
    young.reset();
  }
  if (!full.young || !full.old) {
    sizeless_ = std::move(full);
    return;
  }
  last_collection_ = full.number;
  const OccupancyChange young_sizes = *full.young;
  const OccupancyChange old_sizes = *full.old;
  if (!young) {
    full.pause.full = {.concurrent_mode_failure = full.concurrent_mode_failure,
                       .young = young_sizes,
                       .old = old_sizes,
                       .old_at_pause_start = old_sizes.before};
    return builder_.add(std::move(full.pause));
  }
  // The full step starts where the young one ended, and the young one about where the collection before it did.
  if (young->promotion_failed || young->heap.before != young->heap.after) {
    const std::vector<LoggedCollection>& so_far = builder_.run().collections;
    const Bytes old_before = so_far.empty() ? Bytes{} : std::min(so_far.back().old.after, old_sizes.before);
    const Bytes young_before = std::min(excess(young->heap.before + kMiB / 2, old_before), young_sizes.capacity);
    young->pause.young = {.promotion_failed = young->promotion_failed,
                          .length = young->pause.length,
                          .young = {young_before, young_sizes.before, young_sizes.capacity},
                          .old = {old_before, old_sizes.before, old_sizes.capacity},
                          .details = std::move(young->details)};
  }
  young->pause.length += full.pause.length;
  add_young_then_full(*young, full, young_sizes, old_sizes);
}

void UnifiedReader::add_young_then_full(Entry& young, const Entry& full, const OccupancyChange& young_sizes,
                                        const OccupancyChange& old_sizes) {
  young.pause.full = {.young_step = YoungStep::refused,
                      .concurrent_mode_failure = young.concurrent_mode_failure || full.concurrent_mode_failure,
                      .young = young_sizes,
                      .old = old_sizes,
                      .old_at_pause_start = old_sizes.before};
  builder_.add(std::move(young.pause));
}

UnifiedReader::Entry& UnifiedReader::entry_of(std::uint64_t number) {
  constexpr std::size_t kMostOpen = 8;
  const auto found = std::ranges::find(open_, number, &Entry::number);
  if (found != open_.end()) return *found;
  if (open_.size() == kMostOpen) open_.erase(open_.begin());
  return open_.emplace_back(Entry{.number = number});
}

void UnifiedReader::finish() {
  if (std::exchange(sizeless_, std::nullopt)) builder_.add_bare_pause();
  open_.clear();
  promotion_failed_ = in_remark_ = false;
}

}  // namespace gcsim
