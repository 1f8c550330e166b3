#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "model/collectors/g1/candidates.h"
#include "model/collectors/g1/g1_heap.h"
#include "model/collectors/g1/heap_sizing.h"
#include "model/collectors/g1/marking_threshold.h"
#include "model/collectors/g1/pause_predictor.h"
#include "model/collectors/g1/pause_window.h"
#include "model/collectors/g1/refinement.h"
#include "model/collectors/g1/survival_rates.h"
#include "model/collectors/g1/young_length.h"

namespace gcsim {

// What G1 has learnt of the program, and what it plans: the next pause's kind, the young length, and when to mark.
// Models G1Policy.
class G1Policy {
 public:
  // How a young or mixed pause went.
  struct Outcome {
    CycleStep step;
    GcCause cause;
    Duration start;
    bool failed;
    bool starts_marking;  // A concurrent start that is not undone.
    std::uint64_t eden_regions;
    Bytes old_growth;  // Without humongous objects.
    const PauseWork& work;
  };

  explicit G1Policy(G1Heap& heap);

  // --- Cycles.

  // Whether one is due, if a humongous object of this size were added.
  [[nodiscard]] bool is_over_threshold(Bytes request = {}) const;
  [[nodiscard]] Bytes threshold() const { return marking_threshold_.decide(heap_.regions.capacity()).threshold; }
  // Makes the next pause a concurrent start, if it is over the threshold.
  void check_threshold();
  // The same in any case. `drops_candidates` ends a mixed phase for it.
  void ask_for_cycle(const Reason& reason, bool drops_candidates);
  [[nodiscard]] PauseKind next_pause() const { return phase_ == Phase::mixed ? PauseKind::mixed : PauseKind::young; }
  // The reason is that of the cycle, if the pause starts one.
  std::pair<CycleStep, std::optional<Reason>> begin_pause();

  // How long remark or cleanup must wait, to keep the pauses of every window within the goal.
  [[nodiscard]] Duration wait_before(PauseKind kind) const;
  void end_cycle_pause(PauseKind kind, Duration start);

  // --- Pauses.

  [[nodiscard]] bool young_is_fixed() const { return bounds().is_fixed; }
  [[nodiscard]] double goal_ms() const { return static_cast<double>(flags().max_gc_pause_millis); }
  // For the young regions of a pause that is beginning.
  [[nodiscard]] double predict_young_ms() const;
  // Why to pause before taking `count` regions for the request: a later pause would not find enough free.
  [[nodiscard]] std::optional<Reason> reason_for_preventive_pause(Bytes request, std::uint64_t count) const;
  void record_survival(std::span<G1Region* const> eden, std::span<G1Region* const> survivors);
  void end_pause(const Outcome& outcome, RegionalRecord& record);
  void end_full_collection(Duration start, RegionalRecord& record);
  // Between pauses, by the cards that the program has really dirtied.
  void revise_young_length();

  // --- The heap's size.

  void grow_if_pauses_are_dear() { grow(growth_.decide(heap_.regions.capacity())); }
  bool grow(Bytes amount);
  void fit_heap_to_use(Bytes request);

  bool cycle_is_running = false;
  PausePredictor predictor;
  Candidates candidates;
  Refinement refinement;

 private:
  enum class Phase : std::uint8_t { young_only, before_mixed, mixed };

  [[nodiscard]] const Flags& flags() const { return heap_.runtime.flags(); }
  [[nodiscard]] Duration now() const { return heap_.runtime.clock.now(); }
  [[nodiscard]] YoungBounds bounds() const { return young_bounds(heap_.runtime.config, heap_.regions.committed()); }
  [[nodiscard]] PauseSort next_sort() const { return {phase_ == Phase::mixed, is_marking_or_rebuilding_}; }
  [[nodiscard]] std::uint64_t cards_in_young_sets() const;
  [[nodiscard]] Bytes predict_from_survivors() const;
  [[nodiscard]] double predict_base_ms(std::uint64_t pending_cards, std::uint64_t set_cards) const;
  [[nodiscard]] EdenPrediction predict_eden(std::uint64_t regions) const;
  void choose_young(std::uint64_t pending_cards, std::uint64_t set_cards);
  void teach_marking_threshold(const Outcome& outcome, Duration program_time);
  void plan_next_pause(RegionalRecord& record);
  Bytes take_humongous_growth();

  G1Heap& heap_;
  Phase phase_ = Phase::young_only;
  bool is_marking_or_rebuilding_ = false;
  std::optional<Reason> wanted_cycle_;
  MarkingThreshold marking_threshold_;
  PauseWindow window_;
  GrowthByPauseShare growth_;
  SurvivalRates eden_survival_;
  SurvivalRates survivor_survival_;
  DecayingSequence eden_regions_per_ms_;
  DecayingSequence remark_ms_;
  DecayingSequence cleanup_ms_;
  YoungLength young_length_{};
  std::uint64_t free_after_pause_;
  std::uint64_t humongous_after_pause_ = 0;
  Duration mutators_resumed_{};  // After the last young or full pause, and later by the pauses of a cycle since.
  Duration next_revision_{};
};

}  // namespace gcsim
