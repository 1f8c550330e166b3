#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "model/collectors/cms/cms_generation.h"
#include "model/collectors/cms/cms_stats.h"
#include "model/collectors/cms/cycle_rules.h"
#include "model/collectors/generational/generational_pauses.h"
#include "model/events/records.h"

namespace gcsim {

// The thread that runs cycles beside the mutators: when it wakes, which phase comes next, and what each took. Models
// ConcurrentMarkSweepThread and CMSCollector::collect_in_background.
class CmsThread {
 public:
  CmsThread(Runtime& runtime, CmsGeneration& old, GenerationalPauses& pauses);

  [[nodiscard]] CMSStats& pace() { return stats_; }
  [[nodiscard]] Duration next_due() const { return due_; }
  void run_due();

  // It stands still while a pause collects, and if it was asleep, wakes afterwards.
  void on_pause_begin() { pause_began_ = runtime_.clock.now(); }
  void on_pause_end();
  void count_young_collection() { ++record_.young_collections; }

  // Asks for a cycle, after the present one if there is one.
  void request_cycle(const Reason& reason) { requested_ = reason; }
  // Whether the cycle that was asked for has yet to finish its sweep.
  [[nodiscard]] bool owes_cycle() const;

  // A pause is about to collect the old generation. It waits for the phase in hand, and the cycle goes no further.
  // Returns whether that cut one short.
  bool hand_over(GcCause cause);
  // The program has ended.
  void finish();

 private:
  // Why a young collection could not run now, if it could not.
  [[nodiscard]] std::optional<Reason> young_would_fail() const;

  CycleFacts gather_facts() const;
  void begin_cycle(const Reason& reason, const CycleFacts& facts);
  void end_cycle(CycleOutcome outcome);
  void initial_mark();
  void remark();

  void enter(ConcurrentPhase phase);
  std::optional<TimeSlice> work();
  void leave();
  void move_on();
  bool keep_precleaning();
  void sample_eden();

  void spend(TimeSlice slice);
  void sleep(std::optional<Duration> time);

  Runtime& runtime_;
  CmsGeneration& old_;
  GenerationalPauses& pauses_;
  std::optional<Duration> idle_wait_;  // Without one, only a pause wakes it.
  CMSStats stats_;
  std::optional<ConcurrentPhase> phase_;  // None while it is idle.
  Duration due_{};
  bool asleep_ = true;
  Duration pause_began_{};
  bool handed_over_ = false;  // In this pause.
  std::optional<Reason> requested_;
  CycleRecord record_;

  // Of the phase in hand.
  Duration phase_began_{};
  Duration phase_worked_{};
  std::optional<ProcessTimes> times_at_phase_;
  std::optional<TimeSlice> reset_work_;

  // Abortable preclean puts the remark off until eden is half full, so that it does not follow a young pause at once.
  bool samples_eden_ = false;
  bool eden_is_ready_ = false;
  std::optional<std::size_t> cards_in_pass_;
};

}  // namespace gcsim
