#include "sim/logs/parse/unified_format.h"

#include <algorithm>
#include <array>
#include <utility>

#include "sim/logs/parse/console_lines.h"
#include "sim/logs/parse/other_collectors.h"
#include "sim/logs/parse/young_details.h"

namespace gcsim {
namespace {

using namespace std::chrono_literals;

constexpr unsigned kFirstUnified = 9;
// JDK 14 began to give each generation's capacity before a collection too.
constexpr JdkRange kUpTo13{kFirstUnified, 13};
constexpr JdkRange kFrom14{14, JdkRange::kNoLatest};

constexpr auto kUnifiedPhases = std::to_array<std::pair<std::string_view, Duration CycleRecord::*>>({
    {"Concurrent Mark ", &CycleRecord::mark},
    {"Concurrent Preclean ", &CycleRecord::preclean},
    {"Concurrent Abortable Preclean ", &CycleRecord::abortable_preclean},
    {"Concurrent Sweep ", &CycleRecord::sweep},
    {"Concurrent Reset ", &CycleRecord::reset},
});

constexpr auto kPauseTitles = std::to_array<std::pair<std::string_view, EntryKind>>({
    {"Pause Young", EntryKind::young},
    {"Pause Full", EntryKind::full},
    {"Pause Initial Mark", EntryKind::initial_mark},
    {"Pause Remark", EntryKind::remark},
    {"Pause Mixed", EntryKind::young},
    {"Pause Cleanup", EntryKind::cleanup},
});

constexpr auto kHeapLimits = std::to_array<std::pair<std::string_view, std::optional<Bytes> LoggedHeader::*>>({
    {"Heap Min Capacity: ", &LoggedHeader::min_heap},
    {"Heap Initial Capacity: ", &LoggedHeader::initial_heap},
    {"Heap Max Capacity: ", &LoggedHeader::max_heap},
});

// The lines of a header that tell nothing that gcsim uses.
constexpr auto kOtherHeaderLines = std::to_array<std::string_view>(
    {"CardTable entry size: ", "Large Page Support: ", "NUMA Support: ", "Pre-touch: ", "Alignments: ", "CDS archive",
     "Compressed class space ", "Narrow klass ", "Encoding Range: ", "Klass Range: ", "Klass ID Range: ",
     "Concurrent Workers: ", "Concurrent Refinement Workers: ", "Periodic GC", "Protection zone: "});

bool read_concurrent_phase(LogCursor cursor, LogEntry& part) {
  for (const auto& [name, phase] : kUnifiedPhases) {
    const std::optional<Duration> length = cursor.take(name) ? cursor.time(1ms) : std::nullopt;
    if (!length || !cursor.take("ms")) continue;
    part.kind = EntryKind::phase;
    part.phase = phase;
    part.length = *length;
    return part.has_end = true;
  }
  return false;
}

bool read_heap_limits(LogCursor cursor, LoggedHeader& header) {
  for (const auto& [label, limit] : kHeapLimits) {
    if (!cursor.take(label)) continue;
    if (!(header.*limit)) header.*limit = cursor.size();
    return true;
  }
  if (cursor.take("Heap address: ")) {  // It is logged only for compressed pointers.
    const std::optional<std::uint64_t> megabytes = cursor.skip_past("size: ") ? cursor.whole() : std::nullopt;
    if (megabytes && *megabytes < kLargestLoggedSize / kMiB && cursor.take(" MB")) header.max_heap = *megabytes * kMiB;
    header.compressed_oops = true;
    return true;
  }
  if (!cursor.take("Minimum heap ")) return false;
  const auto take_size = [&](std::string_view label, std::optional<Bytes>& limit) {
    const std::optional<std::uint64_t> size = cursor.take(label) ? cursor.whole() : std::nullopt;
    if (size) limit = Bytes{*size};
  };
  take_size("", header.min_heap);
  take_size("  Initial heap ", header.initial_heap);
  take_size("  Maximum heap ", header.max_heap);
  return true;
}

// Tenured: promo attempt is safe: available(3599704) >= av_promo(4532466), max_promo(0)
std::optional<Bytes> printed_average(LogCursor cursor) {
  if (!cursor.take("Tenured: promo attempt") && !cursor.take("CMS: promo attempt")) return std::nullopt;
  const std::optional<std::uint64_t> average = cursor.skip_past("av_promo(") ? cursor.whole() : std::nullopt;
  return average && cursor.at(")") ? std::optional{Bytes{*average}} : std::nullopt;
}

std::optional<unsigned> count_of_threads(LogCursor& cursor) {
  constexpr std::uint64_t kMost = 100'000;
  const std::uint64_t count = cursor.whole().value_or(0);
  return count > 0 && count <= kMost ? std::optional{static_cast<unsigned>(count)} : std::nullopt;
}

// Using 2 workers of 8 for evacuation
void read_workers(LogCursor cursor, LoggedHeader& header) {
  const std::optional<unsigned> workers = cursor.skip_past(" workers of ") ? count_of_threads(cursor) : std::nullopt;
  if (workers && cursor.at(" for evacuation")) header.workers = workers;
}

}  // namespace

bool UnifiedReader::read(std::string_view text) {
  const DecoratedLine line = read_decorations(text);
  if (line.number) {
    reject_message_of_other_collector(line.message);
    read_numbered(line, *line.number);
    return true;
  }
  // A lone level or date may be a prefix, in front of anything.
  const bool decorated = line.has_gc_tag || line.has_tags || line.stamp.uptime || (line.has_time() && line.has_level) ||
                         ((line.has_time() || line.has_level) && builder_.run().unified);
  if (!decorated || line.message.find("K->") != std::string_view::npos) return decorated && builder_.run().unified;
  if (line.has_gc_tag) reject_message_of_other_collector(line.message);
  reject_line_of_other_collector(line.message);
  if (read_message(line, LogCursor(line.message)) || read_console_line(line.message, builder_)) return true;
  return (!line.has_gc_tag && read_undecorated(text)) || builder_.run().unified;
}

bool has_unified_decorations(std::string_view text) {
  const DecoratedLine line = read_decorations(text);
  return line.stamp.uptime || (line.has_level && line.has_tags);
}

bool UnifiedReader::read_undecorated(std::string_view text) {
  constexpr std::size_t kLongestPrefix = 300;
  const DecoratedLine line = read_decorations(text);
  for (std::size_t word = 0; word < std::min(text.size(), kLongestPrefix); ++word) {
    if ((word == 0 || text[word - 1] == ' ') && read_message(line, LogCursor(text.substr(word)))) return true;
  }
  return false;
}

Duration UnifiedReader::begin_line(const DecoratedLine& line) {
  const Duration time = builder_.time_of(line.stamp);
  LogSegment& segment = builder_.segment();
  if (segment.entries.empty()) highest_number_.reset();
  if (!std::exchange(segment.run.unified, true)) {
    segment.first_time = time;
    segment.run.version = {kFirstUnified, JdkRange::kNoLatest};
    segment.run.shows_promotion_failures = false;
  }
  segment.clock_has_no_origin = line.clock_has_no_origin;
  return time;
}

bool UnifiedReader::read_message(const DecoratedLine& line, LogCursor cursor) {
  for (const LogDialect& dialect : log_dialects()) {
    // A program may say that it is using a serial port.
    if (LogCursor rest = cursor; !rest.take(dialect.announcement) || !rest.at_end_of_message()) continue;
    finish();
    // Up to JDK 14 it stands before this line.
    const std::optional<Bytes> region_size = std::exchange(region_size_, std::nullopt);
    builder_.header(/*rotated=*/false);
    builder_.segment().header_time = begin_line(line);
    builder_.run().collector = dialect.collector;
    builder_.run().par_new = dialect.par_new == ParNewUse::by_default;
    builder_.run().header.region_size = region_size;
    return true;
  }
  if (LogCursor rest = cursor; rest.take("Heap region size: ")) return (region_size_ = rest.size()).has_value();
  if (g1_.read_unnumbered(cursor, builder_.run())) return true;
  if (cursor.at("Promotion failed")) return promotion_failed_ = true;
  if (const std::optional<Bytes> average = printed_average(cursor)) return (average_ = average).has_value();
  if (LogCursor rest = cursor; rest.take("Heap") && rest.at_end_of_message())
    return builder_.segment().ends_a_jvm = true;
  if (!builder_.segment().entries.empty()) {
    // The next JVM logs these before it names its collector.
    if (cursor.at("Minimum heap ") || cursor.at("CardTable entry size: ")) return true;
    if (!line.has_gc_tag) return false;
  }
  return read_header(cursor);
}

bool UnifiedReader::read_header(LogCursor cursor) {
  LoggedRun& run = builder_.run();
  if (cursor.take("Version: ")) {
    const std::optional<JdkRange> version = cursor.version();
    const bool of_a_jvm = version && (cursor.skip_past("(release)") || cursor.skip_past("debug)"));
    if (!of_a_jvm || version->earliest < kFirstUnified) return false;
    builder_.segment().banner = version;
    if (run.unified) run.version = *version;
  } else if (cursor.take("CPUs: ")) {
    const std::optional<unsigned> available = cursor.skip_past(" total, ") ? count_of_threads(cursor) : std::nullopt;
    if (!available || !cursor.take(" available")) return false;
    run.header.processors = available;
  } else if (cursor.take("Memory: ")) {
    const std::optional<Bytes> memory = cursor.size();
    if (!memory || !cursor.at_end_of_message() || !run.header.processors) return false;
    run.memory = memory;
  } else if (cursor.take("Parallel Workers: ")) {
    run.header.workers = count_of_threads(cursor);
  } else if (cursor.take("Compressed Oops: ")) {
    if (cursor.at("Enabled") || cursor.at("Disabled")) run.header.compressed_oops = cursor.at("Enabled");
  } else if (cursor.take("UseCompressedClassPointers ")) {
    if (cursor.skip_past("UseCompactObjectHeaders ")) run.header.compact_headers = cursor.at("1");
  } else {
    return read_heap_limits(cursor, run.header) ||
           std::ranges::any_of(kOtherHeaderLines, [&](std::string_view start) { return cursor.at(start); });
  }
  return true;
}

// A log whose numbers go back is another JVM's. One whose numbers leap may be rotated files, joined out of order.
void UnifiedReader::follow_number(std::uint64_t number) {
  constexpr std::uint64_t kMostAtOnce = 3;
  if (highest_number_ && !builder_.segment().entries.empty() &&
      (number + kMostAtOnce < *highest_number_ || number > *highest_number_ + kMostAtOnce)) {
    builder_.cut();
  }
}

void UnifiedReader::read_numbered(const DecoratedLine& line, std::uint64_t number) {
  const LogCursor cursor(line.message);
  // Other lines may belong to a CMS cycle, which keeps its number while collections go by, even before it begins.
  const bool in_turn = cursor.at("Pause Young") || cursor.at("Pause Full") || cursor.at("Pause Mixed") ||
                       std::ranges::any_of(generation_names(), [&](const GenerationName& each) {
                         LogCursor sizes = cursor;
                         return sizes.take(each.name) && sizes.take(": ") && sizes.change();
                       });
  if (in_turn) follow_number(number);
  const Duration now = begin_line(line);

  LogEntry part{.place = builder_.place(), .number = number};
  LoggedRun& run = builder_.run();
  if (cursor.at("Using ")) read_workers(cursor, run.header);
  if (!read_pause(cursor, part) && !g1_.read_numbered(cursor, part, run) && !read_sizes(cursor, part) &&
      (run.dialect().has_regions || !read_concurrent_phase(cursor, part)) && !read_aside(cursor, part)) {
    return;
  }
  part.start = now - std::min(now, part.length);
  if (in_turn) highest_number_ = std::max(highest_number_.value_or(0), number);
  builder_.add(std::move(part));
}

// A pause has a line without figures when it starts, if that is logged, and one with them when it ends.
bool UnifiedReader::read_pause(LogCursor cursor, LogEntry& part) {
  const auto* const title =
      std::ranges::find_if(kPauseTitles, [&](const auto& each) { return cursor.take(each.first); });
  if (title == kPauseTitles.end()) return false;
  part.kind = title->second;
  g1_.read_title(cursor, title->first, part, builder_.run());
  part.has_start = cursor.at_end_of_message();
  cursor.skip_blanks();
  part.heap = cursor.change();
  cursor.skip_blanks();
  // JDK 9 puts the pause's start and end here.
  if (cursor.at("(") && cursor.skip_past(")")) cursor.skip_blanks();
  const std::optional<Duration> length = cursor.time(1ms);
  part.has_end = part.heap && length && cursor.take("ms");
  if (part.has_end) part.length = length.value_or(Duration{});
  if (part.is_collection()) part.printed_average.set(std::exchange(average_, std::nullopt));
  logs_starts_ = logs_starts_ || part.has_start;
  if (part.kind == EntryKind::young && part.has_end) {
    part.promotion_failed |= std::exchange(promotion_failed_, false);
    builder_.run().shows_promotion_failures |= part.promotion_failed;
  }
  return true;
}

bool UnifiedReader::read_sizes(LogCursor cursor, LogEntry& part) {
  if (cursor.take("Metaspace: ")) {
    // The form that has a capacity before the collection goes on to the class space, if there is one.
    const bool would_name_class_space = LogCursor(cursor).occupancy().has_value();
    part.metadata.set(cursor.change());
    if (part.metadata && would_name_class_space) {
      std::optional<bool>& compressed = builder_.run().header.compressed_class_pointers;
      compressed = compressed.value_or(false) || !cursor.at_end_of_message();
    }
    return static_cast<bool>(part.metadata);
  }
  for (const GenerationName& generation : generation_names()) {
    LogCursor sizes = cursor;
    if (!sizes.take(generation.name) || !sizes.take(": ")) continue;
    const std::optional<Occupancy> before = LogCursor(sizes).occupancy();
    const std::optional<OccupancyChange> change = sizes.change();
    if (!change) return false;
    narrow(builder_.run().version, before ? kFrom14 : kUpTo13);
    builder_.note_generation(generation);
    if (generation.collected_by == CollectionKind::full) {
      part.old = change;
      if (before) part.old_capacity_before = before->capacity;
      return true;
    }
    part.young = change;
    if (before) part.young_capacity_before = before->capacity;
    if (sizes.skip_past("Eden: ")) part.eden_before.set(sizes.occupancy());
    const std::optional<Occupancy> from = sizes.skip_past("From: ") ? sizes.occupancy() : std::nullopt;
    if (from) part.survivor_capacity = from->capacity;
    return true;
  }
  return false;
}

bool UnifiedReader::read_aside(LogCursor cursor, LogEntry& part) {
  LoggedRun& run = builder_.run();
  if (cursor.take("User=")) {
    const std::optional<Duration> user = cursor.time();
    const std::optional<Duration> system = cursor.take("s Sys=") ? cursor.time() : std::nullopt;
    if (user && system && cursor.take("s")) part.cpu = {*user, *system};
    // These tags come with gc*, and so does that of a failed promotion.
    run.shows_promotion_failures |= logs_starts_;
    return part.cpu.has_value();
  }
  if (cursor.at("Promotion failed")) return run.shows_promotion_failures = part.promotion_failed = true;
  if (cursor.at("Concurrent mode ")) return part.concurrent_mode_failure = true;
  const LogEntries& entries = builder_.segment().entries;
  const bool in_or_after_full =
      !entries.empty() && entries.back().kind == EntryKind::full && entries.back().number >= part.number;
  if (const std::optional<Bytes> average = printed_average(cursor)) {
    if (!in_or_after_full) part.printed_average.set(average);
    return !in_or_after_full;
  }
  if (!entries.empty() && entries.back().number == part.number && entries.back().kind == EntryKind::remark &&
      cursor.take("Reference Processing ")) {
    part.reference_time.set(cursor.time(1ms));
    return cursor.at("ms");
  }
  if (cursor.at(":: Collection attempt not safe")) return part.called_unsafe = true;
  return (cursor.at("Desired ") || cursor.at("- age ") || cursor.take("AdaptiveSizePolicy::update_averages:  ")) &&
         read_young_detail(cursor, part.details, run);
}

void UnifiedReader::finish() {
  LogEntries& entries = builder_.segment().entries;
  const auto young = std::find_if(entries.rbegin(), entries.rend(),
                                  [](const LogEntry& each) { return each.kind == EntryKind::young; });
  // JDK 11 logs the failure without a number.
  if (std::exchange(promotion_failed_, false) && young != entries.rend() && !young->has_end) {
    young->promotion_failed = true;
  }
}

}  // namespace gcsim
