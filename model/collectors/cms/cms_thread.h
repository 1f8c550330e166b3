#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "model/collectors/cms/cms_generation.h"
#include "model/collectors/cms/cms_stats.h"
#include "model/collectors/cms/cycle_rules.h"
#include "model/events/records.h"
#include "model/runtime/runtime.h"

namespace gcsim {

// The thread that runs cycles beside the program: when it wakes, which phase comes next, and what each took. Models
// ConcurrentMarkSweepThread and CMSCollector::collect_in_background.
class CmsThread {
 public:
  // The rest of the collector.
  class Host {
   public:
    virtual ~Host() = default;
    [[nodiscard]] virtual CmsGeneration& generation() = 0;
    // Why a young collection could not run now, if it could not.
    [[nodiscard]] virtual std::optional<Reason> young_would_fail(const Heap& heap) = 0;
    virtual void scavenge_before_remark(Runtime& runtime) = 0;
    virtual void on_swept() = 0;
  };

  explicit CmsThread(const Flags& flags);

  [[nodiscard]] CMSStats& stats() { return stats_; }
  [[nodiscard]] Duration next_due() const { return due_; }
  void run_due(Runtime& runtime, Host& host);

  // It stands still while a pause collects, and if it was asleep, wakes afterwards.
  void on_pause_begin(const VirtualClock& clock) { pause_began_ = clock.now(); }
  void on_pause_end(const Runtime& runtime);
  void count_young_collection() { ++record_.young_collections; }

  // Asks for a cycle, after the present one if there is one.
  void request_cycle() { requested_ = true; }
  // Whether the cycle that was asked for has yet to finish its sweep.
  [[nodiscard]] bool owes_cycle() const;

  // A pause is about to collect the old generation. It waits for the phase in hand, and the cycle goes no further.
  // Returns whether that cut one short.
  bool hand_over(Runtime& runtime, Host& host, GcCause cause);
  // The program has ended.
  void finish(Runtime& runtime, Host& host);

 private:
  enum class Phase : std::uint8_t { idle, mark, preclean, abortable_preclean, sweep, reset };
  struct PhaseInfo;
  static const PhaseInfo& info_of(Phase phase);

  CycleFacts gather_facts(const Runtime& runtime, Host& host) const;
  void begin_cycle(Runtime& runtime, Host& host, const Reason& reason, const CycleFacts& facts);
  void end_cycle(Runtime& runtime, Host& host, CycleOutcome outcome);
  void initial_mark(Runtime& runtime, Host& host);
  void remark(Runtime& runtime, Host& host);

  void enter(Runtime& runtime, Host& host, Phase phase);
  std::optional<Stint> work(Runtime& runtime, Host& host);
  void leave(Runtime& runtime, Host& host);
  void move_on(Runtime& runtime, Host& host);
  bool keep_precleaning(Runtime& runtime, Host& host);
  void sample_eden(const Runtime& runtime);

  void spend(Runtime& runtime, Stint stint);
  void sleep(Duration now, std::optional<Duration> time);

  std::optional<Duration> idle_wait_;  // Without one, only a pause wakes it.
  CMSStats stats_;
  Phase phase_ = Phase::idle;
  Duration due_{};
  bool asleep_ = true;
  Duration pause_began_{};
  bool handed_over_ = false;  // In this pause.
  bool requested_ = false;
  CycleRecord record_;

  // Of the phase in hand.
  Duration phase_began_{};
  Duration phase_worked_{};
  std::optional<ProcessTimes> times_at_phase_;
  std::optional<Stint> reset_work_;

  // Abortable preclean puts the remark off until eden is half full, so that it does not follow a young pause at once.
  bool samples_eden_ = false;
  bool eden_is_ready_ = false;
  std::optional<std::size_t> cards_in_pass_;
};

}  // namespace gcsim
