#include "reports/gc_log/classic_policy_lines.h"

#include <string_view>

#include <fmt/format.h>

namespace gcsim {
namespace {

std::string costs_line(std::string_view step, const GenerationSizesDecision& sizes, Bytes live, Bytes free) {
  return fmt::format(
      "{}: costs minor_time: {:f} major_cost: {:f} mutator_cost: {:f} throughput_goal: {:f} live_space: {} "
      "free_space: {}",
      step, sizes.minor_cost, sizes.major_cost, sizes.mutator_cost, sizes.throughput_goal, live.count, free.count);
}

std::string eden_limits_line(std::string_view step, const GenerationSizesDecision& sizes) {
  const SizeChoice& eden = sizes.eden;
  if (eden.unlimited <= eden.limit) return {};
  return fmt::format(
      "{0} limits: desired_eden_size: {1} old_eden_size: {2} eden_limit: {3} cur_eden: {4} max_eden_size: {3} "
      "avg_young_live: {5}\n",
      step, eden.unlimited.count, eden.before.count, eden.limit.count, sizes.eden_capacity.count,
      sizes.avg_young_live.count);
}

std::string old_limits_line(std::string_view step, const GenerationSizesDecision& sizes, Bytes old_max) {
  const SizeChoice& promo = sizes.promo;
  if (promo.unlimited <= promo.limit) return {};
  return fmt::format(
      "{} limits: desired_promo_size: {} promo_limit: {} free_in_old_gen: {} max_old_gen_size: {} "
      "avg_old_live: {}\n",
      step, promo.unlimited.count, promo.limit.count, sizes.old_headroom.count, old_max.count,
      sizes.avg_old_live.count);
}

std::string sizes_in_turn(const GenerationSizesDecision& sizes, Bytes old_max) {
  constexpr std::string_view kEden = "PSAdaptiveSizePolicy::compute_eden_space_size";
  constexpr std::string_view kOld = "PSAdaptiveSizePolicy::compute_old_gen_free_space";
  std::string lines =
      eden_limits_line(kEden, sizes) + costs_line(kEden, sizes, sizes.live_space_for_eden, sizes.free_space) +
      fmt::format(" old_eden_size: {} desired_eden_size: {}\n", sizes.eden.before.count, sizes.eden.desired.count);
  if (!sizes.full) return lines;
  return lines + old_limits_line(kOld, sizes, old_max) +
         costs_line(kOld, sizes, sizes.live_space, sizes.eden.desired + sizes.promo.before) +
         fmt::format(" old_promo_size: {} desired_promo_size: {}\n", sizes.promo.before.count,
                     sizes.promo.desired.count);
}

std::string sizes_together(const GenerationSizesDecision& sizes, Bytes old_max) {
  constexpr std::string_view kBoth = "PSAdaptiveSizePolicy::compute_generation_free_space";
  return old_limits_line(kBoth, sizes, old_max) +
         eden_limits_line("AdaptiveSizePolicy::compute_generation_free_space", sizes) +
         costs_line(kBoth, sizes, sizes.live_space, sizes.free_space) +
         fmt::format(" old_promo_size: {} old_eden_size: {} desired_promo_size: {} desired_eden_size: {}\n",
                     sizes.promo.before.count, sizes.eden.before.count, sizes.promo.desired.count,
                     sizes.eden.desired.count);
}

}  // namespace

std::string policy_lines(const ScavengeSample& scavenge, const JvmSetup& jvm) {
  const bool is_jdk7 = jvm.jdk.log_format == LogFormat::classic_of_7;
  return fmt::format("AdaptiveSizePolicy::{}:  survived: {}  promoted: {}  overflow: {}{}",
                     is_jdk7 ? "compute_survivor_space_size_and_thresh" : "update_averages", scavenge.survived.count,
                     scavenge.promoted.count, scavenge.overflow, is_jdk7 ? "" : "\n");
}

std::string policy_lines(const event::ResizingBegan& began, const JvmSetup& /*jvm*/) {
  return fmt::format("AdaptiveSizeStart: {:.3f} collection: {} \n", to_seconds(began.uptime), began.collection);
}

std::string policy_lines(const SurvivorDecision& survivor, const JvmSetup& /*jvm*/) {
  return fmt::format(
      "  avg_survived_padded_avg: {:f}  avg_promoted_padded_avg: {:f}  avg_pretenured_padded_avg: {:f}  "
      "tenuring_thresh: {}  target_size: {}\n",
      survivor.survived_padded_avg, survivor.promoted_padded_avg, survivor.pretenured_padded_avg, survivor.threshold,
      survivor.target_size.count);
}

std::string policy_lines(const GenerationSizesDecision& sizes, const JvmSetup& jvm) {
  return (jvm.jdk.log_format == LogFormat::classic_of_7 ? sizes_together : sizes_in_turn)(sizes, jvm.geometry.old.max);
}

std::string policy_lines(const event::SurvivorsResized& resized, const JvmSetup& /*jvm*/) {
  return fmt::format("AdaptiveSizePolicy::survivor space sizes: collection: {} ({}, {}) -> ({}, {}) \n",
                     resized.collection, resized.from_before.count, resized.to_before.count, resized.from.count,
                     resized.to.count);
}

std::string policy_lines(const event::OldResized& resized, const JvmSetup& /*jvm*/) {
  return fmt::format("AdaptiveSizePolicy::old generation size: collection: {} ({}) -> ({}) \n", resized.collection,
                     resized.before.count, resized.after.count);
}

std::string policy_lines(const event::ResizingEnded& ended, const JvmSetup& /*jvm*/) {
  return fmt::format("AdaptiveSizeStop: collection: {} \n", ended.collection);
}

}  // namespace gcsim
