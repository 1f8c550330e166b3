#include "sim/logs/parse/g1_unified_lines.h"

#include <algorithm>
#include <array>
#include <utility>

#include "model/jvm/hotspot_collectors.h"

namespace gcsim {
namespace {

using namespace std::chrono_literals;

constexpr JdkRange from(unsigned version) { return {version, JdkRange::kNoLatest}; }

// A log can begin anywhere and have any of the tags. Each of these shows that it is G1's, and of which JDKs.
constexpr auto kSigns = std::to_array<std::pair<std::string_view, JdkRange>>({
    {"Eden regions: ", from(9)},
    {"Survivor regions: ", from(9)},
    {"Old regions: ", from(9)},
    {"Humongous regions: ", from(9)},
    {"Archive regions: ", {12, 20}},
    {"Merge Heap Roots: ", from(14)},
    {"Evacuate Collection Set: ", from(9)},
    {"To-space exhausted", {9, 20}},
    {"Concurrent Cycle", {9, 15}},
    {"Concurrent Mark Cycle", from(16)},
    {"Concurrent Undo Cycle", from(16)},
    {"Concurrent Mark (", {9, 15}},
    {"Concurrent Mark From Roots", from(9)},
    {"Concurrent Scan Root Regions", from(9)},
    {"Concurrent Clear Claimed Marks", from(9)},
    {"Concurrent Rebuild Remembered Sets and Scrub", from(20)},
    {"Concurrent Rebuild Remembered Sets", from(11)},
    {"Concurrent Cleanup for Next Mark", from(9)},
});

// "Concurrent Mark" is left out: it encloses two of these and, from JDK 16 on, the remark.
constexpr auto kPhases = std::to_array<std::pair<std::string_view, Duration CycleRecord::*>>({
    {"Concurrent Scan Root Regions ", &CycleRecord::root_regions},
    {"Concurrent Mark From Roots ", &CycleRecord::mark},
    {"Concurrent Preclean ", &CycleRecord::preclean},
    {"Concurrent Rebuild Remembered Sets and Scrub Regions ", &CycleRecord::rebuild},
    {"Concurrent Rebuild Remembered Sets ", &CycleRecord::rebuild},
    {"Concurrent Cleanup for Next Mark ", &CycleRecord::reset},
    {"Concurrent Cycle ", &CycleRecord::duration},
    {"Concurrent Mark Cycle ", &CycleRecord::duration},
    {"Concurrent Undo Cycle ", &CycleRecord::duration},
});

constexpr auto kSteps = std::to_array<std::pair<std::string_view, CycleStep>>({
    {" (Normal)", CycleStep::normal},
    {" (Concurrent Start)", CycleStep::concurrent_start},
    {" (Concurrent End)", CycleStep::prepare_mixed},
    {" (Prepare Mixed)", CycleStep::prepare_mixed},
    {" (Mixed)", CycleStep::mixed},
});

void note_g1(LoggedRun& run, const JdkRange& jdks) {
  run.collector = kG1;
  narrow(run.version, jdks);
}

bool read_phase(LogCursor cursor, LogEntry& part) {
  for (const auto& [title, phase] : kPhases) {
    LogCursor rest = cursor;
    const std::optional<Duration> length = rest.take(title) ? rest.time(1ms) : std::nullopt;
    if (!length || !rest.at("ms")) continue;
    part.kind = EntryKind::phase;
    part.phase = phase;
    part.length = *length;
    if (cursor.at("Concurrent Undo")) part.g1.set(G1Figure::undone, 1);
    return part.has_end = true;
  }
  return false;
}

}  // namespace

void G1UnifiedLines::read_title(LogCursor& cursor, std::string_view title, LogEntry& part, LoggedRun& run) {
  // JDK 9 and 10 have a title for each step. CMS's initial mark has no cause.
  const bool starts_cycle = part.kind == EntryKind::initial_mark && cursor.at(" (");
  if (starts_cycle || title == "Pause Mixed") {
    part.kind = EntryKind::young;
    part.g1.set(G1Figure::step, starts_cycle ? CycleStep::concurrent_start : CycleStep::mixed);
    note_g1(run, {9, 10});
  }
  for (const auto& [words, step] : kSteps) {
    if (!cursor.take(words)) continue;
    part.g1.set(G1Figure::step, step);
    note_g1(run, from(11));
  }
  if (cursor.at(" (G1 ") || part.kind == EntryKind::cleanup) note_g1(run, from(9));
  part.cause = cursor.cause().value_or(GcCause::unstated);
  if (part.cause == GcCause::compaction_pause) note_g1(run, from(17));
  if (part.cause == GcCause::preventive_collection) note_g1(run, {17, 20});
  if (cursor.take(" (Evacuation Failure")) {
    note_g1(run, cursor.at(":") ? from(22) : JdkRange{18, 21});
    // Native code that pins a region is no want of room.
    part.promotion_failed = !cursor.at(": Pinned");
    cursor.skip_past(")");
  }
  if (part.is_collection()) notes_.hand_over(part);
}

bool G1UnifiedLines::read_numbered(LogCursor cursor, LogEntry& part, LoggedRun& run) {
  const auto* const sign = std::ranges::find_if(kSigns, [&](const auto& each) { return cursor.at(each.first); });
  if (sign != kSigns.end()) note_g1(run, sign->second);
  if (!run.dialect().has_regions) return false;
  if (cursor.at("Cleaned string and symbol table")) narrow(run.version, {9, 11});
  if (cursor.at("Concurrent ")) return read_phase(cursor, part);
  if (cursor.at("To-space exhausted")) return part.promotion_failed = true;
  if (LogCursor rest = cursor; rest.take("Using ")) {
    const std::optional<std::uint64_t> workers = rest.whole();
    if (!workers || !rest.skip_past(" for ") || rest.at("marking")) return false;
    part.g1.set(G1Figure::workers, *workers);
    return true;
  }
  return notes_.read(cursor, part.g1) || count_humongous_object(cursor, part);
}

// Each has a line. JDK 11 says there whether it is dead, and later JDKs add a second line.
bool G1UnifiedLines::count_humongous_object(LogCursor cursor, LogEntry& part) {
  const bool dead = cursor.at("Dead humongous region ");
  const bool listed = dead || cursor.at("Live humongous region ") || cursor.at("Humongous region ");
  if (!listed && !cursor.at("Reclaimed humongous region ")) return false;
  if (std::exchange(counted_number_, part.number) != part.number) objects_ = reclaimed_ = largest_ = 0;
  if (listed) ++objects_;
  if (dead || !listed) ++reclaimed_;
  part.g1.set(G1Figure::humongous_objects, objects_);
  part.g1.set(G1Figure::humongous_objects_reclaimed, reclaimed_);
  if (cursor.skip_past("object size ")) largest_ = std::max(largest_, cursor.whole().value_or(0));
  if (largest_ > 0) part.g1.set(G1Figure::largest_humongous_bytes, largest_);
  return true;
}

bool G1UnifiedLines::read_unnumbered(LogCursor cursor, LoggedRun& run) {
  if (cursor.take("Heap Region Size: ")) {
    run.header.region_size = cursor.size();
    return run.header.region_size.has_value();
  }
  if (cursor.at("garbage-first heap ")) {
    run.collector = kG1;
    return true;
  }
  G1Figures of_no_pause;
  return run.dialect().has_regions && notes_.read(cursor, of_no_pause);
}

}  // namespace gcsim
