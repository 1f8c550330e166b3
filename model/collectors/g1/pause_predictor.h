#pragma once

// How long G1 expects a pause to take. As in HotSpot, times here are milliseconds in double.

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>

#include "model/collectors/g1/g1_jdks.h"
#include "model/config/jvm_setup.h"
#include "model/stats/decaying_sequence.h"

namespace gcsim {

constexpr double to_ms(Duration time) { return std::chrono::duration<double, std::milli>(time).count(); }
// Up to a limit far beyond any run.
constexpr Duration from_ms(double ms) {
  return Duration{static_cast<Duration::rep>(std::clamp(ms * 1e6, 0.0, 0x1p60))};
}
constexpr std::uint64_t ms_to_ns(double ms) { return static_cast<std::uint64_t>(from_ms(ms).count()); }

// How many deviations a prediction adds to its mean.
double deviations_of(const JvmSetup& jvm);

// What one young or mixed pause did, and what each part took its mean worker.
struct PauseWork {
  std::uint64_t pending_cards = 0;  // In the log as it began,
  std::uint64_t logged_cards = 0;   // and those of them that it merged.
  std::uint64_t set_cards = 0;      // Merged from remembered sets.
  std::uint64_t scanned_cards = 0;
  Bytes copied;
  std::uint64_t young_regions = 0;
  std::uint64_t old_regions = 0;

  Duration merging{};
  Duration evacuating{};  // By the clock. The next two are parts of it.
  Duration scanning{};
  Duration copying{};
  Duration per_region{};
  Duration whole{};
};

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
