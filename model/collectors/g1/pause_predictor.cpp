#include "model/collectors/g1/pause_predictor.h"

#include <algorithm>
#include <cmath>

namespace gcsim {
namespace {

// What G1 assumes before its first pause, for 1 to 8 workers or more.
struct Seeds {
  double per_byte;
  double per_card;
  double per_young_region;
  double per_old_region;
};
constexpr auto kSeeds = std::to_array<Seeds>({{60e-6, 0.015, 0.3, 1.0},
                                              {30e-6, 0.01, 0.2, 0.7},
                                              {30e-6, 0.01, 0.2, 0.7},
                                              {15e-6, 0.008, 0.15, 0.5},
                                              {15e-6, 0.008, 0.15, 0.5},
                                              {10e-6, 0.0055, 0.12, 0.42},
                                              {10e-6, 0.0055, 0.12, 0.42},
                                              {9e-6, 0.005, 0.1, 0.3}});
constexpr double kConstantSeed = 5;

double per(double amount, std::uint64_t count) { return count == 0 ? 0 : amount / static_cast<double>(count); }

}  // namespace

PausePredictor::PausePredictor(const JvmSetup& jvm) : rules_(g1_rules_of(jvm.jdk)), deviations_(deviations_of(jvm)) {
  const Seeds& seeds = kSeeds[std::min<std::size_t>(jvm.flags.parallel_gc_threads, kSeeds.size()) - 1];
  const auto seed = [&](Pair& pair, double value) {
    pair.seed = value;
    if (rules_.seeds_are_samples) pair.sample(value, false);
  };
  seed(per_byte_, seeds.per_byte);
  seed(per_card_scanned_, seeds.per_card);
  seed(scanned_share_, 1);
  rules_.has_early_predictors ? unsampled_set_cards_.sample(0) : seed(set_cards_, 0);
  per_young_region_.sample(seeds.per_young_region);
  per_old_region_.sample(seeds.per_old_region);
  constant_.sample(kConstantSeed);
}

void PausePredictor::record(const PauseWork& work, PauseSort sort, Duration since_last) {
  const bool early = rules_.has_early_predictors;
  // The time for a few cards is mostly overhead.
  const std::uint64_t least_cards = early ? 11 : 1000;
  const std::uint64_t merged = work.logged_cards + work.set_cards;
  if (merged >= least_cards) per_card_merged_.sample(per(to_ms(work.merging), merged), sort.is_mixed);
  if (work.scanned_cards >= least_cards) {
    per_card_scanned_.sample(per(to_ms(work.scanning), work.scanned_cards), sort.is_mixed);
  }
  const auto from_sets = static_cast<double>(work.scanned_cards - std::min(work.scanned_cards, work.logged_cards));
  scanned_share_.sample(per(from_sets, early ? work.scanned_cards : work.set_cards), sort.is_mixed);
  if (work.copied > Bytes{}) {
    per_byte_.sample(per(to_ms(work.copying), work.copied.count), early ? sort.is_during_marking : sort.is_mixed);
  }
  if (work.young_regions > 0) per_young_region_.sample(to_ms(work.per_region));
  if (work.old_regions > 0) per_old_region_.sample(to_ms(work.per_region));
  const auto regions = static_cast<Duration::rep>(work.young_regions + work.old_regions);
  constant_.sample(to_ms(work.whole - work.merging - work.evacuating - work.per_region * regions));
  if (early) {
    // JDK 17 looks at the young regions' sets now and then, and adds what they have gained since to its predictions.
    constexpr double kSamplingPeriodMs = 300;
    const double unsampled = std::min(1.0, kSamplingPeriodMs / 2 / to_ms(since_last));
    unsampled_set_cards_.sample(unsampled * static_cast<double>(work.set_cards));
  }
  if (early && sort.is_mixed) return;
  pending_cards_.sample(static_cast<double>(work.pending_cards), sort.is_mixed);
  set_cards_.sample(static_cast<double>(work.set_cards), sort.is_mixed);
}

double PausePredictor::predict(const Pair& pair, bool second) const {
  const DecayingSequence& sequence = pair.sequences[pair.uses_second(second) ? 1 : 0];
  return sequence.count() == 0 ? pair.seed : sequence.predict(deviations_);
}

std::uint64_t PausePredictor::pending_cards(PauseSort sort) const {
  return static_cast<std::uint64_t>(predict(pending_cards_, sort.is_mixed));
}

std::uint64_t PausePredictor::set_cards(PauseSort sort) const {
  return static_cast<std::uint64_t>(predict(set_cards_, sort.is_mixed) + unsampled_set_cards_.predict(deviations_));
}

double PausePredictor::cards_ms(std::uint64_t pending, std::uint64_t in_sets, PauseSort sort) const {
  const double share = std::min(1.0, predict(scanned_share_, sort.is_mixed));
  const double scanned = std::floor(static_cast<double>(in_sets) * share) +
                         (rules_.has_early_predictors ? 0 : static_cast<double>(pending));
  return static_cast<double>(pending + in_sets) * predict(per_card_merged_, sort.is_mixed) +
         scanned * predict(per_card_scanned_, sort.is_mixed);
}

double PausePredictor::copy_ms(Bytes bytes, PauseSort sort) const {
  constexpr double kDearerDuringMarking = 1.1;
  const bool second = rules_.has_early_predictors ? sort.is_during_marking : sort.is_mixed;
  const bool is_guess = rules_.has_early_predictors && second && !per_byte_.uses_second(true);
  return (is_guess ? kDearerDuringMarking : 1) * as_number(bytes) * predict(per_byte_, second);
}

double PausePredictor::young_regions_ms(std::uint64_t count) const {
  return static_cast<double>(count) * per_young_region_.predict(deviations_);
}

double PausePredictor::old_regions_ms(std::uint64_t count) const {
  return static_cast<double>(count) * per_old_region_.predict(deviations_);
}

}  // namespace gcsim
