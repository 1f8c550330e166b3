#include "sim/logs/piece_builder.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "model/jvm/hotspot_collectors.h"
#include "sim/logs/limits.h"
#include "sim/logs/repeats.h"

namespace gcsim {

using namespace std::chrono_literals;

void PieceStore::add(LogPiece piece) {
  if (pieces_.size() == limits::kLogPieces) {
    throw InputError(fmt::format("expected at most {} files and starts of a JVM", limits::kLogPieces));
  }
  pieces_.push_back(std::move(piece));
}

void PieceStore::count_entry(EntryKind kind) {
  if (++(kind == EntryKind::phase ? phases_ : pauses_) > limits::kLoggedEntries) {
    throw InputError(
        fmt::format("expected at most {} collections and CMS pauses; give fewer files, or a part of this one",
                    limits::kLoggedEntries));
  }
}

void PieceStore::count_times(const LogEntry& entry) {
  const LoggedCpu cpu = entry.cpu.value_or(LoggedCpu{});
  for (const Duration time : {entry.length, cpu.user, cpu.system}) {
    total_time_ += time;
    if (total_time_ > limits::kRunTime) {
      throw InputError(fmt::format("expected collections that take at most {} years in all", limits::kRunTime.count()));
    }
  }
}

PieceBuilder::PieceBuilder(PieceStore& store, const LinePlace& place, std::string source)
    : store_(store), place_(place), piece_{.run = {.file = *place.file}, .source = std::move(source)} {}

void PieceBuilder::cut() {
  LogPiece ended = std::exchange(piece_, {.run = {.file = *place_.file}, .source = piece_.source});
  if (!ended.entries.empty() || ended.header_time || !ended.head.empty()) store_.add(std::move(ended));
  latest_ = {};
}

void PieceBuilder::header(bool rotated) {
  // A rotated file has its own line and then the JVM's.
  if (!std::exchange(rotating_, rotated) || rotated) {
    cut();
    piece_.begins_a_jvm = !rotated;
    piece_.rotated = rotated;
    if (!rotated) store_.note_header();
  }
}

Duration PieceBuilder::time_of(const Stamp& stamp) {
  const Stamps stamps = stamp.uptime ? Stamps::uptime : stamp.date ? Stamps::dates : Stamps::none;
  if (stamps == Stamps::none || (stamps < run().stamps && !piece_.entries.empty())) return latest_;
  const Duration time = stamp.uptime.value_or(stamp.date.value_or(Duration{}));
  // Before JDK 8 the clock could step back a little.
  const Duration slack = stamps == Stamps::uptime ? std::min<Duration>(latest_ / 100, 10s) + 2ms : 10s;
  if (!piece_.entries.empty() && (time + slack < latest_ || stamps != run().stamps)) cut();
  run().stamps = stamps;
  if (stamp.uptime && stamp.date && !piece_.jvm_start_date) piece_.jvm_start_date = *stamp.date - *stamp.uptime;
  return latest_ = time;
}

CollectionKind PieceBuilder::generation(std::string_view name) {
  LoggedRun& jvm = run();
  if (name == "DefNew" || name == "ParNew" || name == "ASParNew") {
    jvm.par_new = name != "DefNew";
    return CollectionKind::young;
  }
  if (name == "PSYoungGen") {
    jvm.collector = kParallel;
    return CollectionKind::young;
  }
  if (name == "Tenured") {
    jvm.collector = kSerial;
  } else if (name == "CMS" || name == "ASCMS") {
    jvm.collector = kCms;
  } else {
    jvm.serial_old = name == "PSOldGen";
  }
  return CollectionKind::full;
}

void PieceBuilder::add(LogEntry entry) {
  if (banner_) piece_.banner = std::exchange(banner_, std::nullopt);
  if (!options_.empty() && piece_.entries.empty() && run().options.empty()) run().options = std::exchange(options_, {});
  piece_.ends_a_jvm = rotating_ = false;
  if (run().stamps != Stamps::none && repeats_a_recent_pause(piece_.entries, entry)) return;
  store_.count_times(entry);
  const EntryKind kind = entry.kind;
  if (!entry.number) {
    piece_.entries.push_back(std::move(entry));
  } else if (!add_numbered(piece_.entries, std::move(entry))) {
    return;
  }
  store_.count_entry(kind);
}

void PieceBuilder::add_cpu_times(const LoggedCpu& times) {
  if (piece_.entries.empty()) return;
  piece_.entries.back().cpu = times;
  store_.count_times({.cpu = times});
}

}  // namespace gcsim
