#include "reports/gc_log/unified_writer.h"

#include <array>
#include <cstddef>
#include <string>
#include <utility>
#include <variant>

#include "reports/gc_log/common_lines.h"
#include "reports/gc_log/unified_jvm_lines.h"

namespace gcsim {
namespace {

// Of CMS, which has none of the later phases.
std::string_view unified_title_of(ConcurrentPhase phase) {
  constexpr std::array<std::string_view, 5> kTitles{"Concurrent Mark", "Concurrent Preclean",
                                                    "Concurrent Abortable Preclean", "Concurrent Sweep",
                                                    "Concurrent Reset"};
  return kTitles.at(static_cast<std::size_t>(phase));
}

}  // namespace

UnifiedLogWriter::UnifiedLogWriter(std::ostream& out, JvmSetup setup) : setup_(std::move(setup)), out_(out) {
  write_start_up(out_, setup_);
}

void UnifiedLogWriter::on_event(const GcEvent& event) { pause_ ? note_in_pause(event) : write_outside_pause(event); }

void UnifiedLogWriter::on_collection(const CollectionRecord& collection) {
  step_.record = collection;
  if (pause_) pause_->steps.push_back(std::exchange(step_, {}));
}

void UnifiedLogWriter::on_cycle(const CycleRecord& cycle) {
  if (cycle.outcome != CycleOutcome::completed || pause_) return;
  turn_to_cycle(cycle.start + cycle.duration);
  out_.write("gc,heap", "Old: " + in_kilobytes({cycle.old_before, cycle.old_after, cycle.old_capacity}));
}

void UnifiedLogWriter::note_in_pause(const GcEvent& event) {
  if (const auto* const sizes = std::get_if<event::PauseSizes>(&event)) {
    pause_->sizes = *sizes;
  } else if (const auto* const tenuring = std::get_if<event::TenuringThresholdSet>(&event)) {
    step_.desired_survivor_size = tenuring->desired_survivor_size;
  } else if (std::holds_alternative<event::ConcurrentPhaseEnded>(event) ||
             std::holds_alternative<event::CpuTimes>(event)) {
    hand_over_.push_back(event);
  } else if (const auto* const ended = std::get_if<event::PhaseEnded>(&event)) {
    const GcPhase phase = ended->what.phase;
    if (phase == GcPhase::def_new || phase == GcPhase::par_new) pause_->young_step_end = ended->uptime;
    if (phase == GcPhase::marking) step_.marking = ended->elapsed;
    if (is_pause(phase)) finish_pause(ended->uptime);
  }
}

void UnifiedLogWriter::finish_pause(Duration uptime) {
  FinishedPause pause = *std::exchange(pause_, std::nullopt);
  pause.end = uptime;
  pause.write_hand_over = [this] {
    for (const GcEvent& event : std::exchange(hand_over_, {})) write_outside_pause(event);
  };
  entries_.write(pause);
}

void UnifiedLogWriter::write_outside_pause(const GcEvent& event) {
  std::visit(
      [this](const auto& each) {
        if constexpr (requires { write(each); }) write(each);
      },
      event);
}

void UnifiedLogWriter::write(const event::PhaseBegan& began) {
  if (!is_pause(began.what.phase)) return;
  const GcCause cause = began.what.cause;
  const bool begins_cycle = cause == GcCause::cms_initial_mark;
  // The young collection within a remark has the remark's cause.
  if (!begins_cycle && (cause != GcCause::cms_final_remark || !marking_pause_.empty())) {
    pause_ = {.cause = cause, .start = began.uptime};
    return;
  }
  if (begins_cycle) cycle_number_ = entries_.take_number();
  marking_pause_ = begins_cycle ? "Pause Initial Mark" : "Pause Remark";
  turn_to_cycle(began.uptime);
  out_.write("gc,start", marking_pause_);
}

void UnifiedLogWriter::write(const event::PhaseEnded& ended) {
  if (!is_pause(ended.what.phase)) return;
  turn_to_cycle(ended.uptime);
  write_pause_end(out_, std::exchange(marking_pause_, {}), marked_heap_, ended.elapsed);
  cpu_times_are_due_ = true;
}

// A pause that collects has written its own.
void UnifiedLogWriter::write(const event::CpuTimes& times) {
  if (std::exchange(cpu_times_are_due_, false)) write_cpu_times(out_, times);
}

void UnifiedLogWriter::write(const event::ConcurrentPhaseBegan& began) {
  turn_to_cycle(began.uptime);
  out_.write("gc", unified_title_of(began.phase));
}

void UnifiedLogWriter::write(const event::ConcurrentPhaseEnded& ended) {
  turn_to_cycle(ended.uptime);
  write_phase_end(out_, "gc", unified_title_of(ended.phase), ended.elapsed);
  cpu_times_are_due_ = true;
}

void UnifiedLogWriter::write(const event::Exited& heap) { write_exit(out_, setup_, heap); }

void UnifiedLogWriter::turn_to_cycle(Duration uptime) {
  out_.number = cycle_number_;
  out_.uptime = uptime;
}

}  // namespace gcsim
