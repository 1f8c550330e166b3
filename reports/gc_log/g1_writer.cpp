#include "reports/gc_log/g1_writer.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>
#include <variant>

#include <fmt/format.h>

#include "reports/gc_log/unified_jvm_lines.h"

namespace gcsim {

G1LogWriter::G1LogWriter(std::ostream& out, JvmSetup setup) : setup_(std::move(setup)), out_(out) {
  write_start_up(out_, setup_);
}

void G1LogWriter::on_event(const GcEvent& event) {
  if (const auto* const began = std::get_if<event::PhaseBegan>(&event)) {
    if (is_pause(began->what.phase)) pause_start_ = began->uptime;
  } else if (const auto* const ended = std::get_if<event::PhaseEnded>(&event)) {
    if (ended->what.phase == GcPhase::marking) step_.marking = ended->elapsed;
    if (is_pause(ended->what.phase)) end_pause(*ended);
  } else if (const auto* const sizes = std::get_if<event::PauseSizes>(&event)) {
    sizes_ = *sizes;
  } else if (const auto* const tenuring = std::get_if<event::TenuringThresholdSet>(&event)) {
    step_.desired_survivor_size = tenuring->desired_survivor_size;
  } else if (const auto* const times = std::get_if<event::CpuTimes>(&event)) {
    write_cpu_times(out_, *times);
    if (cycle_ && cycle_->is_aborted) end_cycle(out_.uptime);
    if (cycle_ && sizes_.kind == PauseKind::remark && style_.marking_includes_remark) {
      write_phase_end(out_, "gc,marking", "Concurrent Mark", out_.uptime - cycle_->marking_start);
    }
  } else if (const auto* const heap = std::get_if<event::Exited>(&event)) {
    write_exit(out_, setup_, *heap);
  } else if (std::holds_alternative<event::ConcurrentPhaseBegan>(event) ||
             std::holds_alternative<event::ConcurrentPhaseEnded>(event)) {
    pause_start_ ? within_pause_.push_back(event) : write_concurrent(event);
  }
}

// One that a full collection takes over from learns so only afterwards.
void G1LogWriter::on_cycle(const CycleRecord& cycle) {
  if (!cycle_ || cycle.outcome == CycleOutcome::unfinished) return;
  cycle_->is_aborted = cycle.outcome != CycleOutcome::completed && cycle.outcome != CycleOutcome::undone;
  if (!cycle_->is_aborted) end_cycle(cycle.start + cycle.duration);
}

void G1LogWriter::end_pause(const event::PhaseEnded& ended) {
  // A pause that an error has cut short is neither.
  if (step_.record.regional) {
    write_collection(ended.uptime);
  } else if (cycle_) {
    write_pause_of_cycle(ended.uptime);
  }
  pause_start_.reset();
  step_ = {};
}

void G1LogWriter::write_collection(Duration end) {
  const CollectionRecord& record = step_.record;
  const bool is_full = record.kind == CollectionKind::full;
  const std::uint64_t number = entries_.take_number();
  const std::string title = title_of(record);
  const Duration start = pause_start_.value_or(end);
  out_.number = number;
  out_.uptime = start;
  const bool workers_come_first = is_full && !style_.describes_jvm;
  if (!workers_come_first) out_.write("gc,start", title);
  out_.write("gc,task", fmt::format("Using {} workers of {} for {}", record.regional->workers.value_or(1),
                                    setup_.flags.parallel_gc_threads, is_full ? "full compaction" : "evacuation"));
  if (workers_come_first) out_.write("gc,start", title);
  entries_.write_tlabs(record.tlabs);
  for (const GcEvent& event : std::exchange(within_pause_, {})) write_concurrent(event);
  out_.number = number;
  is_full ? write_phases_of_full_collection(record) : write_parts_of_evacuation(record);
  out_.uptime = end;
  write_regions(record);
  write_pause_end(out_, record.promotion_failed() ? title + std::string(style_.evacuation_failure) : title,
                  sizes_.heap(), end - start);
  if (!is_full) last_cause_ = record.cause;
}

std::string G1LogWriter::title_of(const CollectionRecord& record) const {
  constexpr std::array<std::string_view, 4> kSteps{"Normal", "Concurrent Start", "Prepare Mixed", "Mixed"};
  if (record.kind != CollectionKind::full) {
    return fmt::format("Pause Young ({}) ({})", kSteps[static_cast<std::size_t>(record.regional.value().step)],
                       name_of(record.cause));
  }
  const bool repeats_cause = record.cause == GcCause::compaction_pause && !style_.names_compaction_pause;
  return fmt::format("Pause Full ({})", name_of(repeats_cause ? last_cause_ : record.cause));
}

// The model does not time what comes before and after evacuation apart, so that is all under "Other".
void G1LogWriter::write_parts_of_evacuation(const CollectionRecord& record) {
  out_.uptime = record.start + record.pause;
  entries_.write_references(record.references);
  entries_.write_ages(step_);
  if (record.promotion_failed() && style_.evacuation_failure.empty()) out_.write("gc", "To-space exhausted");
  const auto write_part = [&](std::string_view name, Duration length) {
    out_.write("gc,phases", fmt::format("  {}: {:.{}f}ms", name, 1000 * to_seconds(length), style_.decimals_of_parts));
  };
  const Duration merging = record.regional.value().merging.value_or(Duration{});
  const Duration evacuating = record.regional.value().evacuating.value_or(Duration{});
  if (style_.merges_heap_roots) write_part("Merge Heap Roots", merging);
  write_part("Evacuate Collection Set", style_.merges_heap_roots ? evacuating : merging + evacuating);
  write_part("Other", std::max(record.pause - merging - evacuating, Duration{}));
}

// The model times marking, and all that follows as one.
void G1LogWriter::write_phases_of_full_collection(const CollectionRecord& record) {
  constexpr std::string_view kMarking = "Phase 1: Mark live objects";
  constexpr std::string_view kCompacting = "Phase 4: Compact heap";
  out_.write("gc,phases,start", kMarking);
  out_.uptime += step_.marking;
  entries_.write_references(record.references);
  write_phase_end(out_, "gc,phases", kMarking, step_.marking);
  out_.write("gc,phases,start", kCompacting);
  out_.uptime = record.start + record.pause;
  write_phase_end(out_, "gc,phases", kCompacting, record.pause - step_.marking);
}

void G1LogWriter::write_regions(const CollectionRecord& record) {
  const Bytes region = setup_.geometry.region_size;
  const RegionCounts before = record.regional.value().before.value_or(RegionCounts{});
  const RegionCounts after = record.regional.value().after.value_or(RegionCounts{});
  if (step_.desired_survivor_size && setup_.flags.target_survivor_ratio > 0) {
    const Bytes space = *step_.desired_survivor_size * 100 / setup_.flags.target_survivor_ratio;
    const std::uint64_t used = before.eden + before.survivor + before.old + before.humongous;
    most_survivors_ = std::min((space + region / 2) / region, setup_.geometry.old.max / region - used);
  }
  const auto write = [&](const std::string& line) { out_.write("gc,heap", line); };
  write(fmt::format("Eden regions: {}->{}({})", before.eden, after.eden, record.eden_capacity / region));
  write(fmt::format("Survivor regions: {}->{}({})", before.survivor, after.survivor,
                    std::max(most_survivors_, after.survivor)));
  write(fmt::format("Old regions: {}->{}", before.old, after.old));
  if (style_.has_archive_regions) write("Archive regions: 0->0");
  write(fmt::format("Humongous regions: {}->{}", before.humongous, after.humongous));
  entries_.write_metaspace();
}

void G1LogWriter::write_concurrent(const GcEvent& event) {
  if (const auto* const began = std::get_if<event::ConcurrentPhaseBegan>(&event)) begin_phase(*began);
  if (const auto* const ended = std::get_if<event::ConcurrentPhaseEnded>(&event)) end_phase(*ended);
}

void G1LogWriter::begin_phase(const event::ConcurrentPhaseBegan& began) {
  out_.uptime = began.uptime;
  const bool begins_cycle = !cycle_;
  if (begins_cycle) {
    const std::string_view title = began.phase == ConcurrentPhase::reset ? "Concurrent Undo Cycle" : style_.cycle_title;
    cycle_ = {.number = entries_.take_number(), .title = title, .start = began.uptime};
  }
  out_.number = cycle_->number;
  if (begins_cycle) out_.write("gc", cycle_->title);
  if (began.phase == ConcurrentPhase::mark) {
    cycle_->marking_start = began.uptime;
    out_.write("gc,marking", style_.marking_includes_remark
                                 ? "Concurrent Mark"
                                 : fmt::format("Concurrent Mark ({:.3f}s)", to_seconds(began.uptime)));
  }
  out_.write("gc,marking", title_of(began.phase));
  if (began.phase == ConcurrentPhase::mark) {
    out_.write("gc,task", fmt::format("Using {0} workers of {0} for marking", setup_.flags.conc_gc_threads));
  }
}

void G1LogWriter::end_phase(const event::ConcurrentPhaseEnded& ended) {
  const Cycle& cycle = cycle_.value();
  out_.number = cycle.number;
  out_.uptime = ended.uptime;
  write_phase_end(out_, "gc,marking", title_of(ended.phase), ended.elapsed);
  if (ended.phase != ConcurrentPhase::preclean || style_.marking_includes_remark) return;
  write_phase_end(
      out_, "gc,marking",
      fmt::format("Concurrent Mark ({:.3f}s, {:.3f}s)", to_seconds(cycle.marking_start), to_seconds(ended.uptime)),
      ended.uptime - cycle.marking_start);
}

void G1LogWriter::write_pause_of_cycle(Duration end) {
  const std::string_view title = sizes_.kind == PauseKind::remark ? "Pause Remark" : "Pause Cleanup";
  const Duration start = pause_start_.value_or(end);
  out_.number = cycle_.value().number;
  out_.uptime = start;
  out_.write("gc,start", title);
  out_.uptime = end;
  write_pause_end(out_, title, sizes_.heap(), end - start);
}

void G1LogWriter::end_cycle(Duration uptime) {
  const Cycle cycle = std::exchange(cycle_, std::nullopt).value();
  out_.number = cycle.number;
  out_.uptime = uptime;
  if (cycle.is_aborted) out_.write("gc,marking", "Concurrent Mark Abort");
  write_phase_end(out_, "gc", cycle.title, uptime - cycle.start);
}

std::string_view G1LogWriter::title_of(ConcurrentPhase phase) const {
  switch (phase) {
    case ConcurrentPhase::root_regions: return "Concurrent Scan Root Regions";
    case ConcurrentPhase::mark: return "Concurrent Mark From Roots";
    case ConcurrentPhase::preclean: return "Concurrent Preclean";
    case ConcurrentPhase::rebuild: return style_.rebuild_title;
    default: return "Concurrent Cleanup for Next Mark";
  }
}

}  // namespace gcsim
