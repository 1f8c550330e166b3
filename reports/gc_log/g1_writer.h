#pragma once

#include <cstdint>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "model/config/jvm_setup.h"
#include "model/events/listener.h"
#include "reports/gc_log/unified_entries.h"
#include "reports/gc_log/unified_output.h"

namespace gcsim {

// Writes what G1 would print under -Xlog:gc*. It writes a cycle as it goes, and a pause when that is over.
class G1LogWriter final : public Listener {
 public:
  G1LogWriter(std::ostream& out, JvmSetup setup);

  void on_event(const GcEvent& event) override;
  void on_collection(const CollectionRecord& collection) override { step_.record = collection; }
  void on_cycle(const CycleRecord& cycle) override;

 private:
  struct Cycle {
    std::uint64_t number = 0;
    std::string_view title;
    Duration start{};
    Duration marking_start{};
    bool is_aborted = false;
  };

  void end_pause(const event::PhaseEnded& ended);
  void write_collection(Duration end);
  [[nodiscard]] std::string title_of(const CollectionRecord& record) const;
  void write_parts_of_evacuation(const CollectionRecord& record);
  void write_phases_of_full_collection(const CollectionRecord& record);
  void write_regions(const CollectionRecord& record);

  void write_concurrent(const GcEvent& event);
  void begin_phase(const event::ConcurrentPhaseBegan& began);
  void end_phase(const event::ConcurrentPhaseEnded& ended);
  void write_pause_of_cycle(Duration end);
  void end_cycle(Duration uptime);
  [[nodiscard]] std::string_view title_of(ConcurrentPhase phase) const;

  JvmSetup setup_;
  UnifiedStyle style_ = unified_style_of(setup_.jdk.log_format);
  UnifiedOutput out_;
  UnifiedEntries entries_{out_, setup_};

  std::optional<Duration> pause_start_;  // While one lasts.
  PauseStep step_;                       // So far.
  event::PauseSizes sizes_{};
  std::vector<GcEvent> within_pause_;  // What the cycle has done while the pause waited for it.
  GcCause last_cause_ = GcCause::evacuation_pause;
  std::uint64_t most_survivors_ = 0;
  std::optional<Cycle> cycle_;
};

}  // namespace gcsim
