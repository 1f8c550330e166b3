#include <array>

#include "model/collectors/generational/initial_sizes.h"
#include "model/collectors/generational/promotion_policy.h"
#include "model/collectors/generational/rules.h"
#include "model/collectors/generational/tuned_flags.h"
#include "model/collectors/parnew/par_new_ergonomics.h"
#include "model/collectors/registration.h"
#include "model/collectors/serial/serial_collector.h"

namespace gcsim {
namespace {

constexpr std::array kSerialFlags{SelectingFlag{"UseSerialGC"}};

constexpr auto kSerialRules = std::to_array<Rule>(
    {rule::kPromotionUnsafe, rule::kToSpaceOccupied, rule::kPromotionFailed, rule::kHeapTight, rule::kPretenuredRequest,
     rule::kRequestUnsettled, rule::kOldNearlyFull, rule::kOldGrew, rule::kLastDitch});

void cap_eden(JvmSetup& setup) {
  const EdenExcess rule = setup.jdk.startup.eden_excess;
  if (rule == EdenExcess::stays) return;
  HeapGeometry& heap = setup.geometry;
  const Bytes largest = heap.young.max - 2 * serial_survivor_size(heap.young.max, setup.flags.survivor_ratio);
  const Bytes half = excess(heap.initial_eden(), largest) / 2;
  heap.initial_survivor += rule == EdenExcess::goes_in_whole_steps ? align_up(half, kSpaceAlignment) : half;
}

void apply_serial_ergonomics(Ergonomics& jvm) {
  apply_par_new_ergonomics(jvm);
  size_generations(jvm, {.survivor_ratio = jvm.flags.survivor_ratio});
  cap_eden(jvm.setup);
}

CollectorVariant serial_variant(const JvmSetup& jvm) {
  const Flags& flags = jvm.flags;
  if (!flags.use_par_new_gc) return {.pairing = "DefNew over Tenured", .parts = part::kDefNew | part::kTenured};
  return {.pairing = "ParNew over Tenured", .parts = part::kParNew | part::kTenured, .has_workers = true};
}

constexpr CostFactors kSerialCosts{};  // The table is its own.
constexpr std::array kSerialCostsByJdk{
    JdkCostFactors{7, kSerialCosts.slower_by(0.94, 0.95)}, JdkCostFactors{11, kSerialCosts.slower_by(0.97, 0.91)},
    JdkCostFactors{17, kSerialCosts.slower_by(0.96, 0.89)}, JdkCostFactors{21, kSerialCosts},
    JdkCostFactors{25, kSerialCosts.slower_by(0.97, 0.94)}};

}  // namespace

const CollectorDescriptor SerialCollector::kDescriptor{
    .name = "serial",
    .title = "Serial",
    .selecting_flags = kSerialFlags,
    .rules = kSerialRules,
    .apply_ergonomics = apply_serial_ergonomics,
    .make = make_collector<SerialCollector>,
    .variant_of = serial_variant,
    .cost_factors = kSerialCostsByJdk,
    .is_checked_against_hotspot = true,
    .promotion_weight = &Flags::adaptive_size_policy_weight,
    .promotion_policy = &kTenuredPromotionPolicy,
    .flags_to_tune = generational_flags_to_tune,
};

template const CollectorDescriptor& descriptor_of<SerialCollector>();

}  // namespace gcsim
