#include "model/collectors/g1/young_length.h"

#include <algorithm>

#include "model/collectors/g1/g1_rules.h"
#include "model/collectors/g1/predictions.h"

namespace gcsim {
namespace {

std::uint64_t less(std::uint64_t a, std::uint64_t b) { return a - std::min(a, b); }

bool meets_goal(const YoungLengthInputs& given, std::uint64_t eden) {
  return given.base_ms + given.predict_eden(eden).ms <= given.goal_ms;
}

// The longest eden between the two that fits both the goal and the free regions, or else the shortest.
std::uint64_t longest_eden(const YoungLengthInputs& given, std::uint64_t free, std::uint64_t low, std::uint64_t high) {
  const auto fits = [&](std::uint64_t eden) {
    return eden < free && meets_goal(given, eden) &&
           !(given.safety * given.predict_eden(eden).surviving_regions > static_cast<double>(free - eden));
  };
  if (high <= low || !fits(low)) return low;
  if (fits(high)) return high;
  while (high - low > 1) {
    const std::uint64_t middle = low + (high - low) / 2;
    (fits(middle) ? low : high) = middle;
  }
  return low;
}

Reason why_desired(const YoungLengthInputs& given, std::uint64_t desired, std::uint64_t by_pause, std::uint64_t least,
                   std::uint64_t free) {
  if (given.bounds.is_fixed) return {rule::kYoungFixed, {desired}};
  const std::uint64_t eden = desired - given.survivors;
  const std::uint64_t predicted = ms_to_ns(given.base_ms + given.predict_eden(eden).ms);
  const auto with_goal = [&](Rule rule) {
    return Reason{rule, {desired, predicted, ms_to_ns(given.base_ms), ms_to_ns(given.goal_ms)}};
  };
  if (desired > least && desired == given.bounds.most) return with_goal(rule::kYoungAtMost);
  if (desired > least && eden <= given.eden_for_interval && (given.is_early || eden > by_pause)) {
    return {rule::kYoungByInterval, {desired, predicted, static_cast<std::uint64_t>(given.interval.count())}};
  }
  if (desired <= least) return with_goal(rule::kYoungAtLeast);
  if (!meets_goal(given, eden + 1)) return with_goal(rule::kYoungByPauseGoal);
  return {rule::kYoungBySurvivors, {desired, predicted, free}};
}

}  // namespace

YoungLength choose_young_length(const YoungLengthInputs& given) {
  const std::uint64_t survivors = given.survivors;
  const std::uint64_t least = std::max(given.bounds.least, survivors + std::max<std::uint64_t>(given.eden, 1));
  const std::uint64_t for_interval = given.bounds.is_fixed ? 0 : survivors + given.eden_for_interval;
  const std::uint64_t low = given.is_early ? std::max(least, for_interval) : least;
  const std::uint64_t most = std::max(given.bounds.most, low);
  const std::uint64_t free = given.is_early ? less(given.free, given.reserve) : given.free;

  const bool predicts = !given.bounds.is_fixed && !(given.is_early && given.is_mixed);
  const std::uint64_t by_pause = predicts ? longest_eden(given, free, low - survivors, most - survivors) : 0;
  const std::uint64_t desired = std::clamp(std::max(survivors + by_pause, for_interval), low, most);

  // Later JDKs let eden dip into the reserve, a little. On 17 only the lower bound does.
  const std::uint64_t dip = std::min(given.bounds.least, (given.reserve + 1) / 2);
  const std::uint64_t eden_allowed =
      given.free <= given.reserve ? std::min(given.free, dip) : given.free - given.reserve + dip;
  const std::uint64_t allowed =
      given.is_early ? std::max(free, low) : survivors + std::max<std::uint64_t>({eden_allowed, given.eden, 1});
  if (allowed < desired)
    return {desired, allowed, {rule::kYoungByReserve, {allowed, desired, given.free, given.reserve}}};
  return {desired, desired, why_desired(given, desired, by_pause, least, free)};
}

}  // namespace gcsim
