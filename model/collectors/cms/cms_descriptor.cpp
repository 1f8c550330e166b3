#include <algorithm>
#include <array>
#include <string>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/collectors/cms/cms_collector.h"
#include "model/collectors/cms/rules.h"
#include "model/collectors/generational/initial_sizes.h"
#include "model/collectors/generational/promotion_policy.h"
#include "model/collectors/generational/rules.h"
#include "model/collectors/generational/tuned_flags.h"
#include "model/collectors/parnew/par_new_ergonomics.h"
#include "model/collectors/registration.h"
#include "model/collectors/serial/serial_collector.h"
#include "model/config/jdks/flag_lives.h"

namespace gcsim {
namespace {

// Without CMS, ParNew works over Serial's old generation.
constexpr std::array kCmsFlags{SelectingFlag{"UseConcMarkSweepGC"},
                               SelectingFlag{"UseParNewGC", kCollectorOf<SerialCollector>}};

constexpr auto kCmsRules = std::to_array<Rule>(
    {rule::kPromotionUnsafe, rule::kToSpaceOccupied, rule::kPromotionFailed, rule::kHeapTight, rule::kPretenuredRequest,
     rule::kRequestUnsettled, rule::kLastDitch, rule::kBeforeRemark, rule::kBootstrapOccupancy, rule::kPredictedFull,
     rule::kInitiatingOccupancy, rule::kYoungCollectionFailed, rule::kGrewForAllocation, rule::kTriggerInterval});

// Under CMS the two flags are one, and count blocks.
void settle_blocks_to_claim(Ergonomics& jvm) {
  Flags& flags = jvm.flags;
  if (jvm.request.gives(&Flags::old_plab_size)) {
    Flags asked = flags;
    try {
      flag_of(&Flags::cms_par_promote_blocks_to_claim).set(asked, std::to_string(flags.old_plab_size.count));
    } catch (const InputError& error) {
      throw InputError(fmt::format("under CMS, OldPLABSize counts blocks: {}", error.what()));
    }
    jvm.unless_given(&Flags::cms_par_promote_blocks_to_claim, asked.cms_par_promote_blocks_to_claim);
  } else if (!flags.resize_old_plab) {
    jvm.unless_given(&Flags::cms_par_promote_blocks_to_claim, 50);
  }
  flags.old_plab_size = Words{flags.cms_par_promote_blocks_to_claim};
}

void apply_cms_ergonomics(Ergonomics& jvm) {
  Flags& flags = jvm.flags;
  jvm.unless_given(&Flags::use_par_new_gc, true);
  apply_par_new_ergonomics(jvm);
  turn_off_size_policy(jvm);
  jvm.require_order(&Flags::cms_old_plab_min, &Flags::cms_old_plab_max);
  if (!jvm.request.gives(&Flags::survivor_ratio)) {
    if (flags.max_tenuring_threshold == 0) {
      flags.survivor_ratio = 1024;  // Nothing will stay in a survivor space.
    } else {
      jvm.unless_given(&Flags::max_tenuring_threshold, 6);
    }
  }
  settle_blocks_to_claim(jvm);
  if (jvm.setup.jdk.startup.checks_constraints) jvm.require_order(&Flags::conc_gc_threads, &Flags::parallel_gc_threads);
  // A single marking thread is the CMS thread itself.
  jvm.unless_given(&Flags::conc_gc_threads, (flags.parallel_gc_threads + 3) / 4);
  if (flags.conc_gc_threads <= 1) flags.cms_concurrent_mt_enabled = false;
  if (!flags.cms_concurrent_mt_enabled) flags.conc_gc_threads = 0;

  // CMS keeps young pauses short by giving each worker only so much to collect.
  const Bytes for_workers = flags.cms_young_gen_per_worker * std::max(flags.parallel_gc_threads, 1U) * 13 / 10;
  // JDK 8 dies of an empty old generation.
  size_generations(jvm, {.survivor_ratio = flags.survivor_ratio,
                         .preferred_young = align_down(for_workers, Bytes{kBytesPerWord}),
                         .needs_old_generation = jvm.setup.jdk.startup.heap_sizing != HeapSizing::refusing});
  // One task of the remark covers that much, and must fit.
  if (jvm.setup.jdk.startup.checks_constraints && jvm.setup.geometry.old.max < kMiB) {
    throw InputError("CMS needs room for an old generation of at least 1m");
  }
}

CollectorVariant cms_variant(const JvmSetup& jvm) {
  const Flags& flags = jvm.flags;
  return {.pairing = flags.use_par_new_gc ? "ParNew over CMS" : "DefNew over CMS",
          .parts = (flags.use_par_new_gc ? part::kParNew : part::kDefNew) | part::kCms,
          .has_workers = true,
          .causes_of_variation = {"concurrent CMS cycles"}};
}

std::vector<TunedFlag> cms_flags_to_tune() {
  return joined_flags({generational_flags_to_tune(),
                       {{.name = "CMSInitiatingOccupancyFraction",
                         .values = {30, 40, 50, 60, 70, 80, 90},
                         .is_main = true,
                         .needs = "-XX:+UseCMSInitiatingOccupancyOnly"},
                        {.name = "CMSScavengeBeforeRemark", .values = {1}},
                        {.name = "ParallelRefProcEnabled", .values = {1}},
                        {.name = "ExplicitGCInvokesConcurrent", .values = {1}},
                        {.name = "CMSExpAvgFactor"}}});
}

// Waking the workers and touching a page are taken to cost what they do under Parallel.
constexpr CostFactors kCmsCosts{.young_fixed = 3, .paging = 0.81};
constexpr std::array kCmsCostsByJdk{JdkCostFactors{7, kCmsCosts.slower_by(1.71, 0.99)},
                                    JdkCostFactors{11, kCmsCosts.slower_by(1.57, 1.11)}};

}  // namespace

const CollectorDescriptor CmsCollector::kDescriptor{
    .name = "cms",
    .title = "CMS",
    .jdks = kJdksWithCms,
    .selecting_flags = kCmsFlags,
    .rules = kCmsRules,
    .apply_ergonomics = apply_cms_ergonomics,
    .make = make_collector<CmsCollector>,
    .variant_of = cms_variant,
    .cost_factors = kCmsCostsByJdk,
    .is_checked_against_hotspot = true,
    .promotion_weight = &Flags::cms_exp_avg_factor,
    .promotion_policy = &kTenuredPromotionPolicy,
    .weights_other_averages = true,
    .flags_to_tune = cms_flags_to_tune,
    .has_gc_workers = true,
    .has_concurrent_cycles = true,
    .has_free_lists = true,
};

template const CollectorDescriptor& descriptor_of<CmsCollector>();

}  // namespace gcsim
