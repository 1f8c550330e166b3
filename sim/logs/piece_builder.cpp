#include "sim/logs/piece_builder.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "model/input_error.h"
#include "sim/limits.h"

namespace gcsim {
namespace {

using namespace std::chrono_literals;

Duration excess_time(Duration a, Duration b) { return std::max(a - b, Duration{}); }

bool can_follow(const LogPiece& earlier, const LogPiece& later) {
  const LoggedRun& a = earlier.run;
  const LoggedRun& b = later.run;
  if (later.begins_a_jvm || a.collector != b.collector || a.stamps != b.stamps) return false;
  if (b.begins_at_jvm_start() && a.collections.back().old.after != Bytes{}) return false;
  if (a.stamps == Stamps::none) return true;
  const Duration uptime = b.pauses.front().start;
  if (uptime < a.pauses.back().start) return false;
  // The calendar drifts against the JVM's own clock.
  return !earlier.jvm_start_date || !later.jvm_start_date ||
         std::chrono::abs(*earlier.jvm_start_date - *later.jvm_start_date) < 5s + uptime / 100;
}

void append(LoggedRun& run, LoggedRun next) {
  for (CycleRecord& cycle : next.cycles) {
    cycle.cycle += run.cycles.size();
    cycle.after_gc += run.collections.size();
  }
  const auto move_to = [](auto& all, auto& more) { std::ranges::move(more, std::back_inserter(all)); };
  move_to(run.collections, next.collections);
  move_to(run.pauses, next.pauses);
  move_to(run.cycles, next.cycles);
  if (run.options.empty()) run.options = std::move(next.options);
}

void count_from_first_pause(LoggedRun& run) {
  const Duration first = run.pauses.front().start;
  const auto shift = [&](auto& records) {
    for (auto& record : records) record.start = excess_time(record.start, first);
  };
  shift(run.collections);
  shift(run.pauses);
  shift(run.cycles);
}

}  // namespace

void PieceBuilder::begin_file(std::string file) {
  file_ = std::move(file);
  rotating_ = false;
  cut();
  pieces_.back() = {.run = {.file = file_}};
}

void PieceBuilder::cut() {
  end_cycle(CycleOutcome::unfinished);
  if (pieces_.empty() || !run().pauses.empty()) pieces_.push_back({.run = {.file = file_}});
  latest_ = {};
}

void PieceBuilder::count_entry() {
  if (++entries_ > limits::kLoggedEntries) {
    throw InputError(
        fmt::format("expected at most {} collections and CMS pauses; give fewer files, or a part of this one",
                    limits::kLoggedEntries));
  }
  if (pieces_.size() > limits::kLogPieces) {
    throw InputError(fmt::format("expected at most {} files and starts of a JVM", limits::kLogPieces));
  }
}

void PieceBuilder::count_time(Duration time) {
  total_time_ += time;
  if (total_time_ > limits::kRunTime) {
    throw InputError(fmt::format("expected collections that take at most {} years in all", limits::kRunTime.count()));
  }
}

void PieceBuilder::header(bool rotated) {
  cut();
  // A rotated file has its own line and then the JVM's.
  pieces_.back().begins_a_jvm = !rotated && !rotating_;
  rotating_ = rotated;
}

Duration PieceBuilder::begin_pause(const Stamp& stamp) {
  const Stamps stamps = stamp.uptime ? Stamps::uptime : stamp.date ? Stamps::dates : Stamps::none;
  if (stamps == Stamps::none || (stamps < run().stamps && !run().pauses.empty())) return latest_;
  const Duration start = stamp.uptime.value_or(stamp.date.value_or(Duration{}));
  // Before JDK 8 the clock could step back a little.
  const Duration slack = stamps == Stamps::uptime ? std::min<Duration>(latest_ / 100, 10s) + 2ms : 10s;
  if (start + slack < latest_ || stamps != run().stamps) cut();
  run().stamps = stamps;
  std::optional<Duration>& jvm_start = pieces_.back().jvm_start_date;
  if (stamp.uptime && stamp.date && !jvm_start) jvm_start = *stamp.date - *stamp.uptime;
  return latest_ = start;
}

CollectionKind PieceBuilder::generation(std::string_view name) {
  LoggedRun& jvm = run();
  if (name == "DefNew" || name == "ParNew" || name == "ASParNew") {
    jvm.par_new = name != "DefNew";
    return CollectionKind::young;
  }
  if (name == "PSYoungGen") {
    jvm.collector = CollectorKind::parallel;
    return CollectionKind::young;
  }
  if (name == "Tenured") {
    jvm.collector = CollectorKind::serial;
  } else if (name == "CMS" || name == "ASCMS") {
    jvm.collector = CollectorKind::cms;
  } else {
    jvm.serial_old = name == "PSOldGen";
  }
  return CollectionKind::full;
}

void reject_collector(std::string_view name) {
  throw InputError(fmt::format("this is a log of {}; gcsim reads those of Serial, Parallel and CMS", name));
}

void PieceBuilder::add(LoggedPause pause) {
  count_time(pause.length);
  const bool full = pause.full.has_value();
  // Parallel logs each collection of one stop as if it stood alone.
  const LoggedCollection* const last = run().collections.empty() ? nullptr : &run().collections.back();
  if (run().collector == CollectorKind::parallel && pause.full && back_to_back(last, &*pause.full) &&
      !run().pauses.empty()) {
    run().pauses.back().kind = PauseKind::full;
    run().pauses.back().length += pause.length;
  } else if (!pause.inside_remark) {
    run().pauses.push_back({{full ? PauseKind::full : PauseKind::young, pause.start, pause.length}});
  }
  if (run().stamps == Stamps::none) latest_ = pause.start + pause.length;
  if (pause.young) {
    count_entry();
    LoggedCollection& young = run().collections.emplace_back(std::move(*pause.young));
    young.kind = CollectionKind::young;
    young.cause = pause.inside_remark ? GcCause::cms_final_remark : pause.cause;
    young.start = pause.start;
    young.length = full ? std::min(young.length, pause.length) : pause.length;
    young.old_at_pause_start = young.old.before;
    pause.start += young.length;
    pause.length -= young.length;
    if (cycle_) ++cycle_->young_collections;
  }
  if (pause.full) {
    count_entry();
    LoggedCollection& old = run().collections.emplace_back(std::move(*pause.full));
    old.kind = CollectionKind::full;
    old.cause = pause.cause;
    old.start = pause.start;
    old.length = pause.length;
    if (pause.young) old.young_step = YoungStep::ran;
    if (cycle_) cycle_->duration = excess_time(old.start, cycle_->start);
    end_cycle(old.cause == GcCause::system_gc ? CycleOutcome::interrupted : CycleOutcome::concurrent_mode_failure);
  }
}

void PieceBuilder::add_cpu_time(Duration time) {
  if (run().collections.empty()) return;
  count_time(time);
  run().has_cpu_times = true;
  run().collections.back().cpu = time;
}

void PieceBuilder::initial_mark(Duration start, Duration length, Occupancy old) {
  count_entry();
  count_time(length);
  end_cycle(CycleOutcome::unfinished);
  run().collector = CollectorKind::cms;
  run().pauses.push_back({{PauseKind::initial_mark, start, length}});
  cycle_ = CycleRecord{.cycle = run().cycles.size() + 1,
                       .after_gc = run().collections.size(),
                       .reason = {Rule::unstated},
                       .start = start,
                       .duration = length,
                       .initial_mark = length,
                       .old_before = old.used,
                       .old_capacity = old.capacity};
}

void PieceBuilder::remark(Duration start, Duration length) {
  count_entry();
  count_time(length);
  run().collector = CollectorKind::cms;
  run().pauses.push_back({{PauseKind::remark, start, length}});
  if (cycle_) cycle_->remark = length;
}

void PieceBuilder::concurrent_phase(Duration CycleRecord::*phase, const Stamp& end, Duration length) {
  run().collector = CollectorKind::cms;
  if (!cycle_) return;
  count_time(length);
  (*cycle_).*phase = length;
  const std::optional<Duration> now = run().stamps == Stamps::dates ? end.date : end.uptime;
  cycle_->duration = now ? excess_time(*now, cycle_->start) : cycle_->duration + length;
  if (phase == &CycleRecord::reset) end_cycle(CycleOutcome::completed);
}

void PieceBuilder::end_cycle(CycleOutcome outcome) {
  if (!cycle_) return;
  cycle_->outcome = outcome;
  run().cycles.push_back(std::move(*cycle_));
  cycle_.reset();
}

std::vector<LogPiece> PieceBuilder::take() {
  end_cycle(CycleOutcome::unfinished);
  std::erase_if(pieces_,
                [](const LogPiece& piece) { return piece.run.collections.empty() || piece.run.pauses.empty(); });
  for (LogPiece& piece : pieces_) piece.run.from_jvm_start = piece.run.collections.front().old.before == Bytes{};
  return std::move(pieces_);
}

std::vector<LoggedRun> join_pieces(std::vector<LogPiece> pieces) {
  // A piece in which only young collections ran does not name the old generation.
  const auto named = std::ranges::find_if(pieces, [](const LogPiece& piece) {
    return piece.run.collector && piece.run.collector != CollectorKind::parallel;
  });
  const std::optional<CollectorKind> likely = named == pieces.end() ? std::nullopt : named->run.collector;
  for (LogPiece& piece : pieces) {
    if (!piece.run.collector && likely && piece.run.par_new == named->run.par_new) piece.run.collector = likely;
  }

  std::ranges::stable_sort(pieces, {}, [](const LogPiece& piece) {
    const Duration start = piece.run.stamps == Stamps::none ? Duration{} : piece.run.pauses.front().start;
    return piece.jvm_start_date.value_or(Duration{}) + start;
  });
  constexpr std::ptrdiff_t kMostJvmsAtOnce = 64;
  std::vector<LogPiece> joined;
  for (LogPiece& piece : pieces) {
    const auto last = joined.rbegin() + std::min(std::ssize(joined), kMostJvmsAtOnce);
    const auto earlier =
        std::find_if(joined.rbegin(), last, [&](const LogPiece& each) { return can_follow(each, piece); });
    if (earlier == last) {
      joined.push_back(std::move(piece));
    } else {
      append(earlier->run, std::move(piece.run));
    }
  }

  std::vector<LoggedRun> runs;
  for (LogPiece& piece : joined) {
    if (piece.run.stamps == Stamps::dates) count_from_first_pause(piece.run);
    runs.push_back(std::move(piece.run));
  }
  return runs;
}

}  // namespace gcsim
