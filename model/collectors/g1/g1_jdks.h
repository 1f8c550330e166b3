#pragma once

// How G1 differs from one JDK to the next. Once it has started, JDK 11 is given 17's rules.

#include <algorithm>
#include <cstdint>

#include "model/config/jdks/jdk.h"

namespace gcsim {

// Which pointers from old regions a pause logs when it fails to evacuate.
enum class FailureLogging : std::uint8_t {
  afterwards,     // All that leave a failed object for another region, once the tracing is over.
  from_failed,    // Those of a failed object, as if it were old.
  also_to_failed  // And those into a failed region, which may be collected again soon.
};

// The most that a JVM chooses by itself, and the most that it may be given.
inline constexpr Bytes kLargestUsualRegion = 32 * kMiB;
inline constexpr Bytes kLargestRegion = 512 * kMiB;

struct G1JdkRules {
  // Starting.
  bool regions_follow_max_heap = false;  // Otherwise the mean of that and the initial one, and they are rounded down.
  bool bounds_marking_threads = true;    // By ParallelGCThreads.
  // The heap's sizes are chosen before the region's, so they allow for a region of this size,
  Bytes presumed_region = kLargestUsualRegion;
  Bytes presumed_given_region = kLargestUsualRegion;  // or of this, if G1HeapRegionSize is given.
  std::uint64_t least_listed_cards = 8;
  std::uint64_t pinned_archive_regions = 0;  // For the class-data archive, where no other collector loads it.

  // Allocating and copying.
  bool resizes_tlabs_by_new_target = true;
  bool pauses_preventively = true;
  bool doubles_plabs = false;
  bool tests_what_plab_has_left = false;  // Otherwise the object's size, before it gives a buffer up.
  bool fills_kept_region_to_card = true;
  bool cuts_failed_arrays = false;
  FailureLogging failure_logging = FailureLogging::afterwards;
  bool discovers_by_last_soft_policy = true;  // That of the collection before, which may have cleared all.

  // Remembered sets.
  bool sets_are_sparse_or_fine = true;  // Otherwise they are hash tables of card sets.
  bool refines_by_zones = true;
  bool queues_own_cards_last = true;  // Those that its own threads have logged between pauses.
  bool groups_regions = false;        // Young regions share a set, as do groups of candidates, which remark chooses.

  // Predicting.
  bool has_early_predictors = true;  // See `PausePredictor` and `choose_young_length`.
  bool inverts_confidence = false;
  bool seeds_are_samples = true;
  bool sums_one_region_too_many = true;
  bool old_growth_has_direct_copies = false;  // Otherwise the marking threshold knows only of what went into PLABs.

  // Full collections.
  bool follows_start_that_frees_nothing = true;  // A concurrent start that leaves no region free.
  bool counts_what_references_keep = false;      // As alive, when it chooses the regions to compact.
  bool moves_humongous = false;
  bool resizes_without_eden = false;  // Which matters at a remark.
  bool resizes_for_request = false;

  // How many cards of one source a remembered set keeps in a plain list.
  [[nodiscard]] constexpr std::uint64_t listed_cards(Bytes region_size) const {
    return std::max(8 * (region_size / kMiB), least_listed_cards);
  }
  [[nodiscard]] constexpr bool retains_failed_regions() const {
    return failure_logging == FailureLogging::also_to_failed;
  }
};

inline constexpr G1JdkRules kG1Of11{};

inline constexpr G1JdkRules kG1Of17 = [] {
  G1JdkRules rules = kG1Of11;
  rules.regions_follow_max_heap = true;
  rules.pinned_archive_regions = 2;
  return rules;
}();

inline constexpr G1JdkRules kG1Of21 = [] {
  G1JdkRules rules = kG1Of17;
  rules.bounds_marking_threads = false;
  rules.presumed_region = rules.presumed_given_region = kLargestRegion;
  rules.least_listed_cards = 12;
  rules.pinned_archive_regions = 0;
  rules.resizes_tlabs_by_new_target = false;
  rules.pauses_preventively = false;
  rules.doubles_plabs = true;
  rules.fills_kept_region_to_card = false;
  rules.failure_logging = FailureLogging::from_failed;
  rules.discovers_by_last_soft_policy = false;
  rules.sets_are_sparse_or_fine = false;
  rules.refines_by_zones = false;
  rules.queues_own_cards_last = false;
  rules.has_early_predictors = false;
  rules.moves_humongous = true;
  rules.resizes_without_eden = true;
  return rules;
}();

inline constexpr G1JdkRules kG1Of25 = [] {
  G1JdkRules rules = kG1Of21;
  rules.presumed_region = kLargestUsualRegion;
  rules.least_listed_cards = 10;
  rules.tests_what_plab_has_left = true;
  rules.cuts_failed_arrays = true;
  rules.failure_logging = FailureLogging::also_to_failed;
  rules.groups_regions = true;
  rules.inverts_confidence = true;
  rules.seeds_are_samples = false;
  rules.sums_one_region_too_many = false;
  rules.old_growth_has_direct_copies = true;
  rules.follows_start_that_frees_nothing = false;
  rules.counts_what_references_keep = true;
  rules.resizes_for_request = true;
  return rules;
}();

constexpr const G1JdkRules& g1_rules_of(const Jdk& jdk) {
  return jdk.version >= 25 ? kG1Of25 : jdk.version >= 21 ? kG1Of21 : jdk.version >= 17 ? kG1Of17 : kG1Of11;
}

}  // namespace gcsim
