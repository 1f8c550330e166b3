#include "reports/explain/remedies.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/base/units.h"
#include "model/collectors/cms/rules.h"
#include "model/collectors/generational/rules.h"
#include "model/events/logged_rules.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

// Nothing unless the table tells all that the rule compared.
std::optional<Reason> whole_reason(Rule rule, const Operands& operands) {
  Reason reason{rule};
  for (const Operand each : rule->operands) {
    if (each.name.empty()) break;
    const std::optional<std::uint64_t> value = operands[each];
    if (!value) return std::nullopt;
    reason.at(each) = *value;
  }
  return reason;
}

// A cycle starts at or above the threshold, so it takes the next whole percent.
std::string higher_occupancy(std::string_view flag, const Reason& reason) {
  const std::uint64_t percent =
      100 * reason.at(operand::kOldUsed) / std::max<std::uint64_t>(reason.at(operand::kOldCapacity), 1) + 1;
  if (percent > 100) return "No threshold, since the old generation was full: only a larger one (-Xmx).";
  return fmt::format("-XX:{}={} or more.", flag, percent);
}

}  // namespace

std::optional<double> shortfall(Rule rule, const Operands& operands) {
  if (!quotes_average(rule)) return std::nullopt;
  const auto value = [&](Operand which) { return operands[which].value_or(kUnknownOperand); };
  // Room for all that is young is always enough, and for Parallel a tie is not.
  const std::uint64_t asked = std::min(value(operand::kPaddedAvgPromoted), value(operand::kYoungUsed));
  const std::uint64_t room = value(room_operand(rule));
  if (asked == kUnknownOperand || room == kUnknownOperand) return std::nullopt;
  const std::uint64_t needed = asked + (rule == rule::kScavengeSkipped ? 1 : 0);
  return static_cast<double>(needed - std::min(needed, room));
}

std::vector<std::string> remedies_for(Rule rule, const Operands& operands, const PromotionRules& rules) {
  if (rule == rule::kToSpaceOccupied || rule == rule::kHeapTight || rule == rule::kLastDitch ||
      rule == rule::kOldNearlyFull || rule == rule::kYoungCollectionFailed) {
    return {"A larger -Xmx: the old generation had too little room left."};
  }
  if (rule == rule::kConcurrentModeFailure) {
    return {"An earlier cycle (a lower CMSInitiatingOccupancyFraction), or a larger -Xmx."};
  }
  // The others need the operands.
  const std::optional<Reason> reason = whole_reason(rule, operands);
  if (!reason) return {};
  const auto more_room = [&](std::string_view how) {
    return fmt::format("{} more room in the old generation ({}).", readable_size(shortfall(rule, operands).value_or(0)),
                       how);
  };
  constexpr std::string_view kLimit = "a larger -Xmx or a smaller -Xmn";
  constexpr std::string_view kCommitted = "a larger -Xms and -Xmx, or a smaller -Xmn";
  if (rule == rule::kEdenFull) return {"A larger eden (a larger -Xmn or SurvivorRatio) would have put it off."};
  if (rule == rule::kSystemGc) return {"-XX:+DisableExplicitGC."};
  if (rule == rule::kPromotionUnsafe) return {more_room(kLimit)};
  if (rule == rule::kScavengeSkipped) return {more_room(rules.parallel_counts_room_to_grow ? kLimit : kCommitted)};
  if (rule == rule::kAverageExceedsFree) return {more_room(kCommitted)};
  if (rule == rule::kPromotionFailed) return {fmt::format("More room in the old generation ({}).", kLimit)};
  if (rule == rule::kPretenuredRequest) {
    return {fmt::format("-XX:PretenureSizeThreshold={} or more, or 0.", reason->at(operand::kRequest) + kBytesPerWord)};
  }
  if (rule == rule::kRequestUnsettled) {
    return {fmt::format("An eden of at least {} (a larger -Xmn).", readable_bytes({reason->at(operand::kRequest)}))};
  }
  if (rule == rule::kLargeRequest) {
    return {
        fmt::format("An eden of more than {} (a larger -Xmn).", readable_bytes({2 * reason->at(operand::kRequest)}))};
  }
  if (rule == rule::kOldGrew || rule == rule::kGrewForAllocation) {
    return {fmt::format("An old generation that starts at {} or more (a larger -Xms).",
                        readable_bytes({reason->at(operand::kOldCapacity)}))};
  }
  if (rule == rule::kBeforeFull) return {"-XX:-ScavengeBeforeFullGC."};
  if (rule == rule::kBeforeRemark) return {"-XX:-CMSScavengeBeforeRemark."};
  if (rule == rule::kBootstrapOccupancy) {
    return {higher_occupancy("CMSBootstrapOccupancy", *reason), "-XX:+UseCMSInitiatingOccupancyOnly."};
  }
  if (rule == rule::kInitiatingOccupancy) return {higher_occupancy("CMSInitiatingOccupancyFraction", *reason)};
  if (rule == rule::kPredictedFull) {
    return {"-XX:+UseCMSInitiatingOccupancyOnly, under which CMS makes no prediction."};
  }
  if (rule == rule::kTriggerInterval) {
    return {fmt::format("-XX:CMSTriggerInterval={} or more.", reason->at(operand::kSinceLastCycle) / 1'000'000 + 1)};
  }
  return {};
}

}  // namespace gcsim
