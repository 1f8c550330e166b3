#include "model/collectors/parallel/adaptive_size_policy.h"

#include <algorithm>

#include "model/collectors/generational/initial_sizes.h"
#include "model/config/estimator_flags.h"

namespace gcsim {
namespace {

bool is_ready(const GcCosts& costs) { return costs.minor.cost_samples >= kSizePolicyReadyAfter; }

float as_float(Bytes size) { return static_cast<float>(size.count); }
Bytes scaled(Bytes size, double factor) { return truncate_to_bytes(factor * as_number(size)); }
Bytes whole_spaces(Bytes size) { return std::max(align_up(size, kParallelAlignment), kParallelAlignment); }

unsigned initial_threshold(const Flags& flags) {
  if (flags.always_tenure) return 0;
  if (flags.never_tenure) return kMaxAge + 1;
  return flags.use_adaptive_size_policy ? flags.initial_tenuring_threshold : flags.max_tenuring_threshold;
}

// The steps by which eden and the room for promotion move towards each goal.
struct Steps {
  Bytes size;
  unsigned increment;  // In percent.
  unsigned decrement_divisor;

  [[nodiscard]] Bytes decrement() const { return size / 100 * increment / decrement_divisor; }

  [[nodiscard]] Bytes for_pause(const GcCosts::OfKind& kind) const {
    return kind.pause_follows_size ? size - align_down(decrement(), kParallelAlignment) : size;
  }
  // Each generation grows in proportion to its part of the cost,
  [[nodiscard]] Bytes for_throughput(unsigned supplement, double cost, double total_cost) const {
    return size + scaled(align_up(size / 100 * (increment + supplement), kParallelAlignment), cost / total_cost);
  }
  // and shrinks in proportion to its part of the free space.
  [[nodiscard]] Bytes for_footprint(Bytes other) const {
    return size - scaled(decrement(), as_number(size) / as_number(size + other));
  }
};

// The free space that makes `percent` of a generation free.
Bytes free_for_ratio(Bytes used, unsigned percent) {
  const double ratio = percent / 100.0;
  return truncate_to_bytes(as_number(used) * ratio / (1.0 - ratio));
}

// A limit below the two survivor spaces wraps around, as in HotSpot, and then limits nothing.
Bytes eden_limit(Bytes young_limit, const YoungLayout& young) {
  return young_limit - young.from.size() - young.to.size();
}

}  // namespace

PSAdaptiveSizePolicy::PSAdaptiveSizePolicy(const JvmSetup& setup)
    : flags_(setup.flags),
      geometry_(setup.geometry),
      samples_pretenured_(setup.jdk.promotion_rules.parallel_samples_pretenured),
      gc_stats_(estimator_settings(flags_, &Flags::adaptive_size_policy_weight)),
      survived_(flags_.adaptive_size_policy_weight, flags_.survivor_padding),
      pretenured_(flags_.adaptive_size_policy_weight, flags_.survivor_padding),
      base_footprint_(flags_.adaptive_size_policy_weight),
      young_live_(flags_.adaptive_size_policy_weight),
      eden_live_(flags_.adaptive_size_policy_weight),
      old_live_(flags_.adaptive_size_policy_weight),
      tenuring_threshold_(initial_threshold(flags_)),
      young_{.eden = geometry_.initial_eden(), .survivor = geometry_.initial_survivor},
      promo_(std::min(young_.eden, geometry_.old.initial)),
      young_supplement_(flags_.young_generation_size_supplement),
      old_supplement_(flags_.tenured_generation_size_supplement) {}

// Up to JDK 8 HotSpot samples words here, and later adds the average to bytes. After that it only prints the average.
void PSAdaptiveSizePolicy::sample_pretenured(Bytes size) {
  pretenured_.sample(static_cast<float>(samples_pretenured_ ? to_words(size).count : size.count));
}

// Models update_averages. After an overflow, all that was promoted might have stayed young.
float PSAdaptiveSizePolicy::sample_scavenge(const ScavengeSample& scavenge) {
  survived_.sample(as_float(scavenge.overflow ? scavenge.survived + scavenge.promoted : scavenge.survived));
  const float promoted = as_float(scavenge.promoted) + (samples_pretenured_ ? pretenured_.padded_average() : 0);
  gc_stats_.sample({promoted});
  return promoted;
}

// Models compute_survivor_space_size_and_threshold. The threshold moves work to whichever kind of collection is the
// cheaper, unless the survivors need room.
std::optional<SurvivorDecision> PSAdaptiveSizePolicy::compute_survivor_size_and_threshold(const GcCosts& costs,
                                                                                          bool overflow,
                                                                                          Bytes old_capacity) {
  if (!flags_.use_ps_adaptive_survivor_size_policy || !is_ready(costs)) return std::nullopt;

  const Bytes wanted = whole_spaces(truncate_to_bytes(survived_.padded_average()));
  const Bytes limit =
      whole_spaces(align_down(young_limit(old_capacity) / flags_.min_survivor_ratio, kParallelAlignment));
  young_.survivor = std::min(wanted, limit);

  if (!flags_.always_tenure && !flags_.never_tenure) {
    const double tolerance = 1.0 + flags_.threshold_tolerance / 100.0;
    if (overflow || wanted > limit || costs.minor.cost > costs.major.cost * tolerance) {
      if (tenuring_threshold_ > 1) --tenuring_threshold_;
    } else if (costs.major.cost > costs.minor.cost * tolerance) {
      if (tenuring_threshold_ < flags_.max_tenuring_threshold) ++tenuring_threshold_;
    }
  }
  return SurvivorDecision{.survived_padded_avg = survived_.padded_average(),
                          .promoted_padded_avg = gc_stats_.avg_promoted().padded_average,
                          .pretenured_padded_avg = pretenured_.padded_average(),
                          .threshold = tenuring_threshold_,
                          .target_size = young_.survivor};
}

// Models compute_eden_space_size and compute_old_gen_free_space.
GenerationSizesDecision PSAdaptiveSizePolicy::compute_generation_sizes(const GcCosts& costs,
                                                                       const HeapAfterCollection& heap,
                                                                       CollectionKind kind) {
  const bool full = kind == CollectionKind::full;
  base_footprint_.sample(as_float(flags_.base_foot_print_estimate));
  young_live_.sample(as_float(heap.eden_used + heap.from_used));
  eden_live_.sample(as_float(heap.eden_used));
  const Bytes live_space_for_eden = live_space();
  if (full) old_live_.sample(as_float(heap.old.used));

  const Bytes limit = eden_limit(full ? geometry_.young.max : young_limit(heap.old.capacity), heap.young);
  const GenerationSizesDecision sizes{
      .minor_cost = costs.minor.cost,
      .major_cost = costs.major.cost,
      .mutator_cost = 1.0 - costs.total(),
      .throughput_goal = throughput_goal(),
      .live_space = live_space(),
      .free_space = young_.eden + promo_,
      .eden = choose_eden(costs, heap.young.eden, limit),
      .promo = full ? choose_promo(costs, heap.young.eden) : SizeChoice{promo_, promo_, promo_, promo_},
      .full = full,
      .live_space_for_eden = live_space_for_eden,
      .eden_capacity = heap.young.eden,
      .avg_young_live = truncate_to_bytes(young_live_.average()),
      .avg_old_live = truncate_to_bytes(old_live_.average()),
      .old_headroom = old_headroom()};
  young_.eden = sizes.eden.desired;
  promo_ = sizes.promo.desired;
  decay_supplement(costs, kind);
  return sizes;
}

PSAdaptiveSizePolicy::Goal PSAdaptiveSizePolicy::goal(const GcCosts& costs) const {
  const auto seconds = [](std::uint64_t milliseconds) { return static_cast<double>(milliseconds) / 1000.0; };
  if (std::max(costs.minor.padded_pause, costs.major.padded_pause) > seconds(flags_.max_gc_pause_millis)) {
    return costs.minor.padded_pause > costs.major.padded_pause ? Goal::minor_pause : Goal::major_pause;
  }
  if (costs.minor.padded_pause > seconds(flags_.max_gc_minor_pause_millis)) return Goal::minor_pause;
  if (1.0 - costs.decayed_total() < throughput_goal()) return Goal::throughput;
  return flags_.use_adaptive_size_policy_footprint_goal && is_ready(costs) ? Goal::footprint : Goal::none;
}

// It starts from the eden that there is, not from the one that was wanted last time.
SizeChoice PSAdaptiveSizePolicy::choose_eden(const GcCosts& costs, Bytes eden, Bytes limit) const {
  const Steps steps{eden, flags_.young_generation_size_increment, flags_.adaptive_size_decrement_scale_factor};
  const Goal aim = goal(costs);
  Bytes wanted = eden;
  if (aim == Goal::minor_pause) wanted = steps.for_pause(costs.minor);
  if (aim == Goal::throughput) wanted = steps.for_throughput(young_supplement_, costs.minor.cost, costs.total());
  if (aim == Goal::footprint) wanted = steps.for_footprint(promo_);

  // The limit stops growth, but takes nothing away.
  const Bytes most = align_down(limit, kParallelAlignment);
  const Bytes desired = whole_spaces(wanted) > most ? std::max(most, eden) : whole_spaces(wanted);
  return {.before = young_.eden, .desired = desired, .unlimited = wanted, .limit = limit};
}

SizeChoice PSAdaptiveSizePolicy::choose_promo(const GcCosts& costs, Bytes eden) const {
  const Steps steps{promo_, flags_.tenured_generation_size_increment, flags_.adaptive_size_decrement_scale_factor};
  const Goal aim = goal(costs);
  Bytes wanted = promo_;
  if (aim == Goal::major_pause) wanted = steps.for_pause(costs.major);
  if (aim == Goal::throughput) wanted = steps.for_throughput(old_supplement_, costs.major.cost, costs.total());
  if (aim == Goal::footprint) wanted = steps.for_footprint(eden);

  const Bytes limit = std::max(old_headroom(), promo_);
  const Bytes desired = std::min(whole_spaces(wanted), align_down(limit, kParallelAlignment));
  return {.before = promo_, .desired = desired, .unlimited = wanted, .limit = limit};
}

// Models decay_supplemental_growth.
void PSAdaptiveSizePolicy::decay_supplement(const GcCosts& costs, CollectionKind kind) {
  if (kind == CollectionKind::full) {
    if (costs.major.pause_samples % flags_.tenured_generation_size_supplement_decay == 0) old_supplement_ /= 2;
  } else if (costs.minor.pause_samples >= kSizePolicyReadyAfter &&
             costs.minor.pause_samples % flags_.young_generation_size_supplement_decay == 0) {
    young_supplement_ /= 2;
  }
}

// Free ratios size the old generation by its contents, and the young one then has to keep in proportion.
Bytes PSAdaptiveSizePolicy::young_limit(Bytes old_capacity) const {
  if (flags_.min_heap_free_ratio == 0 && flags_.max_heap_free_ratio == 100) return geometry_.young.max;
  return std::min(old_capacity / flags_.new_ratio, geometry_.young.max);
}

Bytes PSAdaptiveSizePolicy::live_space() const {
  return truncate_to_bytes(base_footprint_.average() + young_live_.average() + old_live_.average());
}

Bytes PSAdaptiveSizePolicy::old_headroom() const {
  return truncate_to_bytes(as_float(geometry_.old.max) - old_live_.average());
}

// Models calculated_old_free_size_in_bytes, and the limits that PSOldGen::resize applies.
Bytes PSAdaptiveSizePolicy::desired_old_capacity(Bytes old_used) const {
  Bytes free = truncate_to_bytes(as_float(promo_) + gc_stats_.avg_promoted().padded_average);
  if (flags_.min_heap_free_ratio != 0) free = std::max(free, free_for_ratio(old_used, flags_.min_heap_free_ratio));
  if (flags_.max_heap_free_ratio != 100) free = std::min(free, free_for_ratio(old_used, flags_.max_heap_free_ratio));
  return align_up(std::max(std::min(old_used + free, geometry_.old.max), geometry_.old.min), kParallelAlignment);
}

// Models the two tests of space in check_gc_overhead_limit.
bool PSAdaptiveSizePolicy::heap_is_nearly_full(const HeapAfterCollection& heap) const {
  const double least_free = flags_.gc_heap_free_limit / 100.0;
  const Bytes max_eden = eden_limit(geometry_.young.max, heap.young);
  const Bytes eden_live = std::min(heap.eden_used, truncate_to_bytes(eden_live_.average()));
  return old_headroom() < scaled(geometry_.old.max, least_free) &&
         excess(max_eden, eden_live) < scaled(max_eden, least_free);
}

}  // namespace gcsim
