#include <array>

#include "model/collectors/g1/g1_collector.h"
#include "model/collectors/g1/g1_ergonomics.h"
#include "model/collectors/g1/g1_flags.h"
#include "model/collectors/g1/g1_rules.h"
#include "model/collectors/registration.h"

namespace gcsim {
namespace {

constexpr std::array kG1SelectingFlags{SelectingFlag{kUseG1GC.name}};

bool refines_cards(const Flags& flags) {
  // Without threads for it, JDK 17 has the program refine, unless its log may grow far beyond what it will write.
  constexpr std::uint64_t kEndlessLog = 1'000'000;
  if (!kG1UseConcRefinement.is_on_in(flags)) return false;
  return kG1ConcRefinementThreads.value_in(flags) > 0 || kG1UseAdaptiveConcRefinement.is_on_in(flags) ||
         kG1ConcRefinementGreenZone.value_in(flags) < kEndlessLog;
}

CollectorVariant g1_variant(const JvmSetup& jvm) {
  const HeapGeometry& heap = jvm.geometry;
  const bool has_fixed_young = heap.young_follows_ratio ||
                               (heap.young_min_is_given && heap.young_max_is_given && heap.young.min == heap.young.max);
  CollectorVariant variant{
      .pairing = "G1", .parts = part::kG1, .has_workers = true, .causes_of_variation = {"G1's cycles"}};
  if (!has_fixed_young || heap.old.min < heap.old.max)
    variant.causes_of_variation.emplace_back("G1's sizing by the clock");
  if (refines_cards(jvm.flags)) variant.causes_of_variation.emplace_back("G1's refinement of cards");
  if (jvm.may_use_c2) variant.causes_of_variation.emplace_back("G1 under compiled code");
  return variant;
}

std::vector<TunedFlag> g1_flags_to_tune() {
  std::vector<TunedFlag> young = young_flags_to_tune();
  young.front().price = "G1 then no longer sizes eden by its goal for pauses, nor shrinks it when the heap is short.";
  constexpr std::uint64_t kMega = kMiB.count;
  return joined_flags(
      {young,
       memory_flags_to_tune(),
       {{.name = "MaxGCPauseMillis", .values = {2, 5, 10, 15, 20, 30, 50, 100, 200, 500, 1000}, .is_main = true},
        {.name = kG1HeapRegionSize.name,
         .values = {kMega, 2 * kMega, 4 * kMega, 8 * kMega, 16 * kMega, 32 * kMega},
         .needs_object_sizes = true},
        {.name = kInitiatingHeapOccupancyPercent.name,
         .values = {20, 30, 45, 60, 70, 80},
         .needs = "-XX:-G1UseAdaptiveIHOP"},
        {.name = kG1MaxNewSizePercent.name, .values = {5, 10, 20, 30, 45, 60, 75, 90}},
        {.name = kG1ReservePercent.name, .values = {5, 10, 20, 30}},
        {.name = kG1MixedGCCountTarget.name, .values = {2, 8, 32}},
        {.name = kG1NewSizePercent.name},
        {.name = "ExplicitGCInvokesConcurrent", .values = {1}}}});
}

// As under Parallel, waking the workers makes the fixed parts dear. `scripts/validate g1-defaults` fits these to JDK
// 17, 21 and 25 together. JDK 11 was not measured.
constexpr CostFactors kG1Costs{.young_fixed = 3.87,
                               .copying = 1.44,
                               .paging = 0.85,
                               .full_fixed = 1.64,
                               .marking = 0.88,
                               .compacting = 1.04,
                               .cycle_pauses = 0.59,
                               .sweeping = 1.04,
                               .cards = 0.36};
constexpr std::array kG1CostsByJdk{JdkCostFactors{11, kG1Costs}};

}  // namespace

const CollectorDescriptor G1Collector::kDescriptor{
    .name = "g1",
    .title = "G1",
    .jdks = {.first = 11},
    .selecting_flags = kG1SelectingFlags,
    .own_flags = kG1Flags,
    .rules = kG1Rules,
    .apply_ergonomics = apply_g1_ergonomics,
    .make = make_collector<G1Collector>,
    .variant_of = g1_variant,
    .cost_factors = kG1CostsByJdk,
    .is_checked_against_hotspot = true,
    .earliest_rules = 17,
    .prediction_margin = &kG1ConfidencePercent,
    .flags_to_tune = g1_flags_to_tune,
    .has_gc_workers = true,
    .has_concurrent_cycles = true,
    .has_regions = true,
};

template const CollectorDescriptor& descriptor_of<G1Collector>();

}  // namespace gcsim
