#include "sim/logs/parse/segment_builder.h"

#include <algorithm>
#include <functional>
#include <utility>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "sim/logs/base/duplicates.h"
#include "sim/logs/base/limits.h"

namespace gcsim {

using namespace std::chrono_literals;

namespace {

// Unless the collector that the log has named has the property, takes the first that has.
template <class Property>
void assume_collector_with(Property property, LoggedRun& run) {
  if (!std::invoke(property, run.dialect())) run.collector = std::ranges::find_if(log_dialects(), property)->collector;
}

}  // namespace

void SegmentStore::add(LogSegment segment) {
  if (segments_.size() == limits::kLogSegments) {
    throw InputError(fmt::format("expected at most {} files and starts of a JVM", limits::kLogSegments));
  }
  segments_.push_back(std::move(segment));
}

void SegmentStore::count_entry(EntryKind kind) {
  if (++(kind == EntryKind::phase ? phases_ : pauses_) > limits::kLoggedEntries) {
    throw InputError(
        fmt::format("expected at most {} collections and other pauses; give fewer files, or a part of this one",
                    limits::kLoggedEntries));
  }
}

void SegmentStore::count_times(const LogEntry& entry) {
  const LoggedCpu cpu = entry.cpu.value_or(LoggedCpu{});
  for (const Duration time : {entry.length, cpu.user, cpu.system}) {
    total_time_ += time;
    if (total_time_ > limits::kRunTime) {
      throw InputError(fmt::format("expected collections that take at most {} years in all", limits::kRunTime.count()));
    }
  }
}

SegmentBuilder::SegmentBuilder(SegmentStore& store, const LinePlace& place, std::string source)
    : store_(store), place_(place), segment_{.run = {.file = *place.file}, .source = std::move(source)} {}

void SegmentBuilder::cut() {
  LogSegment ended = std::exchange(segment_, {.run = {.file = *place_.file}, .source = segment_.source});
  if (!ended.entries.empty() || ended.header_time || !ended.head.empty()) store_.add(std::move(ended));
  latest_ = {};
}

void SegmentBuilder::header(bool rotated) {
  // A rotated file has its own line and then the JVM's.
  if (!std::exchange(rotating_, rotated) || rotated) {
    cut();
    segment_.begins_a_jvm = !rotated;
    segment_.rotated = rotated;
    if (!rotated) store_.note_header();
  }
}

Duration SegmentBuilder::time_of(const Stamp& stamp) {
  const Stamps stamps = stamp.uptime ? Stamps::uptime : stamp.date ? Stamps::dates : Stamps::none;
  if (stamps == Stamps::none || (stamps < run().stamps && !segment_.entries.empty())) return latest_;
  const Duration time = stamp.uptime.value_or(stamp.date.value_or(Duration{}));
  // Before JDK 8 the clock could step back a little.
  const Duration slack = stamps == Stamps::uptime ? std::min<Duration>(latest_ / 100, 10s) + 2ms : 10s;
  if (!segment_.entries.empty() && (time + slack < latest_ || stamps != run().stamps)) cut();
  run().stamps = stamps;
  if (stamp.uptime && stamp.date && !segment_.jvm_start_date) segment_.jvm_start_date = *stamp.date - *stamp.uptime;
  return latest_ = time;
}

void SegmentBuilder::note_generation(const GenerationName& generation) {
  LoggedRun& jvm = run();
  if (generation.collector) jvm.collector = generation.collector;
  jvm.par_new = generation.par_new.value_or(jvm.par_new);
  jvm.serial_old = generation.serial_old.value_or(jvm.serial_old);
}

void SegmentBuilder::note_concurrent_cycle() { assume_collector_with(&LogDialect::has_concurrent_cycles, run()); }

void SegmentBuilder::note_failure_among_totals() {
  assume_collector_with(&LogDialect::totals_show_promotion_failures, run());
}

void SegmentBuilder::add(LogEntry entry) {
  if (banner_) segment_.banner = std::exchange(banner_, std::nullopt);
  if (!options_.empty() && segment_.entries.empty() && run().options.empty())
    run().options = std::exchange(options_, {});
  segment_.ends_a_jvm = rotating_ = false;
  if (run().stamps != Stamps::none && repeats_a_recent_pause(segment_.entries, entry)) return;
  store_.count_times(entry);
  const EntryKind kind = entry.kind;
  if (!entry.number) {
    segment_.entries.push_back(std::move(entry));
  } else if (!add_numbered(segment_.entries, std::move(entry))) {
    return;
  }
  store_.count_entry(kind);
}

void SegmentBuilder::add_cpu_times(const LoggedCpu& times) {
  // A phase of G1 can end while a pause is being logged.
  LogEntries& entries = segment_.entries;
  const bool after_phase = entries.size() > 1 && entries.back().kind == EntryKind::phase;
  if (entries.empty()) return;
  entries[entries.size() - (after_phase ? 2 : 1)].cpu = times;
  store_.count_times({.cpu = times});
}

}  // namespace gcsim
