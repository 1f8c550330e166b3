#include <algorithm>
#include <array>

#include "model/collectors/generational/initial_sizes.h"
#include "model/collectors/generational/promotion_policy.h"
#include "model/collectors/generational/rules.h"
#include "model/collectors/generational/tuned_flags.h"
#include "model/collectors/parallel/parallel_collector.h"
#include "model/collectors/registration.h"

namespace gcsim {
namespace {

constexpr std::array kParallelFlags{SelectingFlag{"UseParallelGC"}, SelectingFlag{"UseParallelOldGC"}};

constexpr auto kParallelRules =
    std::to_array<Rule>({rule::kToSpaceOccupied, rule::kPromotionFailed, rule::kRequestUnsettled, rule::kLastDitch,
                         rule::kScavengeSkipped, rule::kAverageExceedsFree, rule::kBeforeFull, rule::kLargeRequest});

void apply_parallel_ergonomics(Ergonomics& jvm) {
  Flags& flags = jvm.flags;
  const StartupRules& rules = jvm.setup.jdk.startup;
  flags.use_parallel_gc = true;
  jvm.unless_given(&Flags::use_parallel_old_gc, true);
  jvm.count_workers();
  if (flags.use_adaptive_size_policy) {
    jvm.unless_given(&Flags::min_heap_free_ratio, 0);
    jvm.unless_given(&Flags::max_heap_free_ratio, 100);
  }
  if (rules.parallel_orders_survivor_ratios && flags.initial_survivor_ratio < flags.min_survivor_ratio) {
    jvm.unless_given(&Flags::initial_survivor_ratio, flags.min_survivor_ratio);
    flags.min_survivor_ratio = flags.initial_survivor_ratio;
  }
  // Parallel's own ratios count the two survivor spaces in.
  for (const auto ratio : {&Flags::initial_survivor_ratio, &Flags::min_survivor_ratio}) {
    if (jvm.request.gives(&Flags::survivor_ratio)) jvm.unless_given(ratio, flags.survivor_ratio + 2);
    flags.*ratio = std::max(flags.*ratio, 3U);
  }
  if (rules.checks_constraints) jvm.require_order(&Flags::initial_tenuring_threshold, &Flags::max_tenuring_threshold);
  if (rules.parallel_lowers_dead_ratio && flags.use_parallel_old_gc) jvm.unless_given(&Flags::mark_sweep_dead_ratio, 1);
  if (rules.parallel_shares_references) {
    jvm.unless_given(&Flags::parallel_ref_proc_enabled, flags.parallel_gc_threads > 1);
  }
  size_generations(jvm, {.alignment = kParallelAlignment,
                         .survivor_size = parallel_survivor_size,
                         .survivor_ratio = flags.initial_survivor_ratio,
                         .needs_old_generation = true});
}

CollectorVariant parallel_variant(const JvmSetup& jvm) {
  const Flags& flags = jvm.flags;
  CollectorVariant variant{
      .pairing = flags.use_parallel_old_gc ? "PSYoungGen over ParOldGen" : "PSYoungGen over PSOldGen",
      .parts = part::kScavenge | (flags.use_parallel_old_gc ? part::kParallelOld : part::kMarkSweep),
      .has_workers = true};
  if (flags.use_adaptive_size_policy) {
    variant.parts |= part::kSizePolicy;
    variant.causes_of_variation = {"the adaptive size policy"};
  }
  return variant;
}

std::vector<TunedFlag> parallel_flags_to_tune() {
  return joined_flags({generational_flags_to_tune(),
                       {{.name = "UseAdaptiveSizePolicy", .values = {0}, .is_main = true},
                        {.name = "ParallelRefProcEnabled", .values = {1}},
                        {.name = "MaxGCPauseMillis"}}});
}

// Waking the workers makes the fixed parts dear.
constexpr CostFactors kEarlierParallelCosts{
    .young_fixed = 3, .copying = 0.76, .paging = 0.81, .full_fixed = 0.78, .marking = 1.4, .compacting = 1.4};
// Since it scans only the dirty parts of objects, a card costs it far less than it does Serial.
constexpr CostFactors kParallelCosts{.young_fixed = 3.12,
                                     .copying = 1.33,
                                     .paging = 0.81,
                                     .full_fixed = 0.78,
                                     .marking = 1.39,
                                     .compacting = 1.39,
                                     .cards = 0.22};
constexpr std::array kParallelCostsByJdk{JdkCostFactors{7, kEarlierParallelCosts.slower_by(1.45, 1.28)},
                                         JdkCostFactors{11, kEarlierParallelCosts.slower_by(1.26, 1.07)},
                                         JdkCostFactors{17, kParallelCosts.slower_by(1.18, 0.95)},
                                         JdkCostFactors{21, kParallelCosts},
                                         JdkCostFactors{25, kParallelCosts.slower_by(1.16, 0.71)}};

}  // namespace

const CollectorDescriptor ParallelCollector::kDescriptor{
    .name = "parallel",
    .title = "Parallel",
    .selecting_flags = kParallelFlags,
    .rules = kParallelRules,
    .apply_ergonomics = apply_parallel_ergonomics,
    .make = make_collector<ParallelCollector>,
    .variant_of = parallel_variant,
    .cost_factors = kParallelCostsByJdk,
    .is_checked_against_hotspot = true,
    .promotion_weight = &Flags::adaptive_size_policy_weight,
    .promotion_policy = &kScavengePromotionPolicy,
    .weights_other_averages = true,
    .flags_to_tune = parallel_flags_to_tune,
    .has_gc_workers = true,
};

template const CollectorDescriptor& descriptor_of<ParallelCollector>();

}  // namespace gcsim
