#pragma once

// How long G1 expects a pause to take.

#include <array>
#include <cstdint>

#include "model/collectors/g1/g1_jdks.h"
#include "model/collectors/g1/pause_work.h"
#include "model/collectors/g1/predictions.h"
#include "model/config/jvm_setup.h"
#include "model/stats/decaying_sequence.h"

namespace gcsim {

// Which of two sequences a cost is kept in.
struct PauseSort {
  bool is_mixed = false;
  bool is_during_marking = false;
};

// Models G1Analytics.
class PausePredictor {
 public:
  explicit PausePredictor(const JvmSetup& jvm);

  void record(const PauseWork& work, PauseSort sort, Duration since_last);

  [[nodiscard]] std::uint64_t pending_cards(PauseSort sort) const;
  [[nodiscard]] std::uint64_t set_cards(PauseSort sort) const;

  [[nodiscard]] double constant_ms() const { return constant_.predict(deviations_); }
  [[nodiscard]] double cards_ms(std::uint64_t pending, std::uint64_t in_sets, PauseSort sort) const;
  [[nodiscard]] double copy_ms(Bytes bytes, PauseSort sort) const;
  [[nodiscard]] double young_regions_ms(std::uint64_t count) const;
  [[nodiscard]] double old_regions_ms(std::uint64_t count) const;

 private:
  // The second sequence is used once it has a few samples.
  struct Pair {
    static constexpr std::uint64_t kEnough = 3;

    std::array<DecayingSequence, 2> sequences;
    double seed = 0;  // Used as it is, while there is no sample.

    void sample(double value, bool second) { sequences[second ? 1 : 0].sample(value); }
    [[nodiscard]] bool uses_second(bool second) const { return second && sequences[1].count() >= kEnough; }
  };

  [[nodiscard]] double predict(const Pair& pair, bool second) const;

  const G1JdkRules& rules_;
  double deviations_;
  Pair per_byte_;
  Pair per_card_scanned_;
  Pair per_card_merged_;
  Pair scanned_share_;
  Pair pending_cards_;
  Pair set_cards_;
  DecayingSequence unsampled_set_cards_;
  DecayingSequence per_young_region_;
  DecayingSequence per_old_region_;
  DecayingSequence constant_;
};

}  // namespace gcsim
