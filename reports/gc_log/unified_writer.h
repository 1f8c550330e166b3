#pragma once

#include <cstdint>
#include <optional>
#include <ostream>
#include <string_view>
#include <vector>

#include "model/config/jvm_setup.h"
#include "model/events/listener.h"
#include "reports/gc_log/unified_entries.h"
#include "reports/gc_log/unified_output.h"

namespace gcsim {

// Writes what a JDK from 11 on would print under -Xlog:gc*, with the ages, TLABs and references that the setup's own
// -Xlog options select. It writes a CMS cycle as it goes, and a pause that collects when that is over.
class UnifiedLogWriter final : public Listener {
 public:
  UnifiedLogWriter(std::ostream& out, JvmSetup setup);

  void on_event(const GcEvent& event) override;
  void on_collection(const CollectionRecord& collection) override;
  void on_cycle(const CycleRecord& cycle) override;

 private:
  void note_in_pause(const GcEvent& event);
  void finish_pause(Duration uptime);

  void write(const event::PhaseBegan& began);
  void write(const event::PhaseEnded& ended);
  void write(const event::PauseSizes& sizes) { marked_heap_ = sizes.heap(); }
  void write(const event::CpuTimes& times);
  void write(const event::ConcurrentPhaseBegan& began);
  void write(const event::ConcurrentPhaseEnded& ended);
  void write(const event::Exited& heap);
  void write_outside_pause(const GcEvent& event);
  void turn_to_cycle(Duration uptime);

  JvmSetup setup_;
  UnifiedOutput out_;
  UnifiedEntries entries_{out_, setup_};

  std::optional<FinishedPause> pause_;  // So far.
  PauseStep step_;                      // So far.
  std::vector<GcEvent> hand_over_;      // What a cycle has done within the pause.

  std::uint64_t cycle_number_ = 0;
  std::string_view marking_pause_;  // The title of a cycle's pause, while that lasts.
  OccupancyChange marked_heap_;
  bool cpu_times_are_due_ = false;
};

}  // namespace gcsim
