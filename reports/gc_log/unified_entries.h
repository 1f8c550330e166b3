#pragma once

// The entries that a unified log has for a pause that collects.

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "model/config/jvm_setup.h"
#include "model/events/events.h"
#include "reports/gc_log/unified_output.h"
#include "reports/gc_log/unified_style.h"

namespace gcsim {

struct PauseStep {
  CollectionRecord record;
  std::optional<Bytes> desired_survivor_size;  // If it set the tenuring threshold.
  Duration marking{};
};

// A pause that is over. What its first lines say depends on how it ended.
struct FinishedPause {
  GcCause cause{};
  Duration start{};
  Duration end{};
  std::optional<Duration> young_step_end;  // Under Serial and CMS, even if the step was refused.
  std::vector<PauseStep> steps;
  event::PauseSizes sizes{};
  std::function<void()> write_hand_over;  // What a CMS cycle logs while the full collection waits for it.
};

constexpr bool is_pause(GcPhase phase) { return phase == GcPhase::pause || phase == GcPhase::full_pause; }

// "Pause Remark 22M->22M(27M) 2.830ms"
void write_pause_end(UnifiedOutput& out, std::string_view title, const OccupancyChange& heap, Duration length);
void write_cpu_times(UnifiedOutput& out, const event::CpuTimes& times);
void write_phase_end(UnifiedOutput& out, std::string_view tags, std::string_view title, Duration length);

class UnifiedEntries {
 public:
  UnifiedEntries(UnifiedOutput& out, const JvmSetup& jvm);

  // Collections and cycles are numbered together, from 0.
  std::uint64_t take_number() { return next_number_++; }

  void write(const FinishedPause& pause);

  // What G1's entries have too. The first three write only what the -Xlog options select.
  void write_tlabs(const TlabRecord& tlabs);
  void write_references(const ReferenceRecord& references);
  void write_ages(const PauseStep& step);
  void write_metaspace();

 private:
  struct Entry;

  void write_nested(const FinishedPause& pause);
  void write_in_turn(const FinishedPause& pause);

  Entry begin(CollectionKind kind, GcCause cause, Duration start, const TlabRecord& tlabs);
  void write_young_step(const PauseStep* step);
  void write_full_step(const PauseStep& step, const FinishedPause& pause);
  void end(const Entry& entry, Duration end, const OccupancyChange& heap, std::optional<Duration> cpu);

  void write_spaces(const CollectionRecord& first, const SpaceCapacities& before, const CollectionRecord& last);
  void write_generations(std::string_view young, std::string_view old);

  UnifiedOutput& out_;
  const JvmSetup& jvm_;
  UnifiedStyle style_;
  LogLevel age_level_;
  LogLevel tlab_level_;
  bool shows_references_;
  std::uint64_t next_number_ = 0;
  unsigned workers_;  // Those of the last young collection.
};

}  // namespace gcsim
