#include "sim/logs/join/describe_jvm.h"

#include <algorithm>
#include <functional>

#include "model/jvm/hotspot_collectors.h"

namespace gcsim {
namespace {

using namespace std::chrono_literals;

bool lists_flag_for(const LoggedRun& run, const LogDialect& dialect) {
  for (const CollectorKind owner : collectors()) {
    for (const SelectingFlag& flag : owner->selecting_flags) {
      const bool listed = std::ranges::count(run.options, "-XX:+" + std::string(flag.name)) > 0;
      if (listed && flag.alone_selects.value_or(owner) == dialect.collector) return true;
    }
  }
  return false;
}

// A log of totals from JDK 6 to 8 has no generations' names.
void guess_collector(LoggedRun& run, const LogEntries& entries) {
  // G1 has a remark too, but is known by other lines.
  if (!run.collector && !std::ranges::all_of(entries, &LogEntry::is_collection)) run.collector = kCms;
  if (run.collector || std::ranges::any_of(entries, &LogEntry::names_young)) return;
  for (const LogDialect& dialect : log_dialects()) {
    const bool has_own_cause =
        dialect.own_cause && std::ranges::count(entries, *dialect.own_cause, &LogEntry::cause) > 0;
    if (!run.collector && (has_own_cause || lists_flag_for(run, dialect))) run.collector = dialect.collector;
  }
}

bool begins_at_jvm_start(const LogSegment& jvm) {
  const auto first =
      std::ranges::find_if(jvm.entries, [](const LogEntry& each) { return each.kind != EntryKind::phase; });
  if (first == jvm.entries.end() || jvm.rotated) return false;
  if (first->number) return first->number == 0U;
  const auto collection = std::ranges::find_if(jvm.entries, &LogEntry::is_collection);
  // The old generation is empty only until something is promoted.
  if (collection != jvm.entries.end() && collection->old_at_start() == Bytes{}) return true;
  if (collection != jvm.entries.end() && collection->heap &&
      collection->heap->before <= collection->g1.get<Bytes>(G1Figure::eden_bytes_before)) {
    return true;
  }
  if (!jvm.begins_a_jvm && jvm.run.stamps == Stamps::uptime) {
    // Large objects can be there already. But there may have been no time for an earlier collection.
    const auto second = collection == jvm.entries.end()
                            ? collection
                            : std::find_if(collection + 1, jvm.entries.end(), std::mem_fn(&LogEntry::is_collection));
    return second != jvm.entries.end() &&
           collection->start < std::min<Duration>((second->start - collection->start) / 2 * 3, 1min);
  }
  // People put the header in front of an excerpt.
  return jvm.begins_a_jvm && (jvm.run.stamps != Stamps::uptime || first->start < 10min);
}

}  // namespace

void describe_jvm(LogSegment& jvm) {
  LoggedRun& run = jvm.run;
  const LogEntries& entries = jvm.entries;
  guess_collector(run, entries);
  if (std::ranges::none_of(entries, [](const LogEntry& each) { return each.names_young || each.young; })) {
    run.par_new = run.dialect().par_new == ParNewUse::by_default
                      ? std::ranges::count(run.options, "-XX:-UseParNewGC") == 0
                      : std::ranges::count(run.options, "-XX:+UseParNewGC") > 0;
    if (!run.unified && !run.dialect().totals_show_promotion_failures &&
        std::ranges::none_of(entries, &LogEntry::names_old)) {
      run.shows_promotion_failures = false;
    }
  }
  if (run.unified && std::ranges::count(entries, GcCause::ergonomics, &LogEntry::cause) > 0)
    narrow(run.version, {9, 24});
  if (run.collector) narrow(run.version, {0, (*run.collector)->jdks.last});
  if (jvm.banner) narrow(run.version, *jvm.banner);
  run.from_jvm_start = begins_at_jvm_start(jvm);
}

bool begins_inside_entry(const LoggedRun& run, const LogEntries& later) {
  const auto has_sizes = [](const LogEntry& each) { return each.young || each.g1.has(G1Figure::eden_before); };
  return run.unified && !run.from_jvm_start && run.collections.empty() && std::ranges::any_of(later, has_sizes);
}

}  // namespace gcsim
