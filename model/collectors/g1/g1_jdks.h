#pragma once

// How G1 differs from one JDK to the next. JDK 11 is given 17's rules.

#include <cstdint>

#include "model/config/jdks/jdk.h"

namespace gcsim {

// Which pointers from old regions a pause logs when it fails to evacuate.
enum class FailureLogging : std::uint8_t {
  afterwards,     // All that leave a failed object for another region, once the tracing is over.
  from_failed,    // Those of a failed object, as if it were old.
  also_to_failed  // And those into a failed region, which may be collected again soon.
};

struct G1JdkRules {
  // Allocating and copying.
  bool resizes_tlabs_by_new_target = true;
  bool pauses_preventively = true;
  bool doubles_plabs = false;
  bool tests_what_plab_has_left = false;  // Otherwise the object's size, before it gives a buffer up.
  bool fills_kept_region_to_card = true;
  bool cuts_failed_arrays = false;
  FailureLogging failure_logging = FailureLogging::afterwards;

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

  // Full collections.
  bool follows_start_that_frees_nothing = true;  // A concurrent start that leaves no region free.
  bool moves_humongous = false;
  bool resizes_for_request = false;  // And leaves eden out of what is in use.

  [[nodiscard]] constexpr bool retains_failed_regions() const {
    return failure_logging == FailureLogging::also_to_failed;
  }
};

inline constexpr G1JdkRules kG1Of17{};

inline constexpr G1JdkRules kG1Of21 = [] {
  G1JdkRules rules = kG1Of17;
  rules.resizes_tlabs_by_new_target = false;
  rules.pauses_preventively = false;
  rules.doubles_plabs = true;
  rules.fills_kept_region_to_card = false;
  rules.failure_logging = FailureLogging::from_failed;
  rules.sets_are_sparse_or_fine = false;
  rules.refines_by_zones = false;
  rules.queues_own_cards_last = false;
  rules.has_early_predictors = false;
  rules.moves_humongous = true;
  return rules;
}();

inline constexpr G1JdkRules kG1Of25 = [] {
  G1JdkRules rules = kG1Of21;
  rules.tests_what_plab_has_left = true;
  rules.cuts_failed_arrays = true;
  rules.failure_logging = FailureLogging::also_to_failed;
  rules.groups_regions = true;
  rules.inverts_confidence = true;
  rules.seeds_are_samples = false;
  rules.sums_one_region_too_many = false;
  rules.follows_start_that_frees_nothing = false;
  rules.resizes_for_request = true;
  return rules;
}();

constexpr const G1JdkRules& g1_rules_of(const Jdk& jdk) {
  return jdk.version >= 25 ? kG1Of25 : jdk.version >= 21 ? kG1Of21 : kG1Of17;
}

}  // namespace gcsim
