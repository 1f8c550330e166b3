#include "reports/explain/remedies.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/base/units.h"
#include "reports/promotion/consultation.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

std::string size(std::uint64_t bytes) { return readable_size(static_cast<double>(bytes)); }

// A cycle starts at or above the threshold, so it takes the next whole percent.
std::string higher_occupancy(std::string_view flag, const Operands& operands) {
  const std::uint64_t percent =
      100 * operands.at("old_used_bytes") / std::max<std::uint64_t>(operands.at("old_capacity_bytes"), 1) + 1;
  if (percent > 100) return "No threshold, since the old generation was full: only a larger one (-Xmx).";
  return fmt::format("-XX:{}={} or more.", flag, percent);
}

}  // namespace

std::optional<double> shortfall(Rule rule, const Operands& operands) {
  if (!quotes_average(rule)) return std::nullopt;
  const auto operand = [&](std::size_t index) {
    const auto found = operands.find(info_of(rule).operands.at(index));
    return found == operands.end() ? kUnknownOperand : found->second;
  };
  // Room for all that is young is always enough, and for Parallel a tie is not.
  const std::uint64_t asked = std::min(operand(1), operand(2));
  if (asked == kUnknownOperand || operand(0) == kUnknownOperand) return std::nullopt;
  const std::uint64_t needed = asked + (rule == Rule::scavenge_skipped ? 1 : 0);
  return static_cast<double>(needed - std::min(needed, operand(0)));
}

std::vector<std::string> remedies_for(Rule rule, const Operands& operands) {
  switch (rule) {
    case Rule::to_space_occupied:
    case Rule::heap_tight:
    case Rule::last_ditch:
    case Rule::old_nearly_full:
    case Rule::young_collection_failed: return {"A larger -Xmx: the old generation had too little room left."};
    case Rule::concurrent_mode_failure:
      return {"An earlier cycle (a lower CMSInitiatingOccupancyFraction), or a larger -Xmx."};
    default: break;
  }
  // The others need the operands.
  const auto told = [&](std::string_view name) { return name.empty() || operands.contains(name); };
  if (!std::ranges::all_of(info_of(rule).operands, told)) return {};
  const auto at = [&](const char* name) { return operands.at(name); };
  const auto more_room = [&](std::string_view how) {
    return fmt::format("{} more room in the old generation ({}).", readable_size(shortfall(rule, operands).value_or(0)),
                       how);
  };
  constexpr std::string_view kLimit = "a larger -Xmx or a smaller -Xmn";
  constexpr std::string_view kCommitted = "a larger -Xms and -Xmx, or a smaller -Xmn";
  switch (rule) {
    case Rule::eden_full: return {"A larger eden (a larger -Xmn or SurvivorRatio) would have put it off."};
    case Rule::system_gc: return {"-XX:+DisableExplicitGC."};
    case Rule::promotion_unsafe: return {more_room(kLimit)};
    case Rule::scavenge_skipped:
    case Rule::average_exceeds_free: return {more_room(kCommitted)};
    case Rule::promotion_failed: return {fmt::format("More room in the old generation ({}).", kLimit)};
    case Rule::pretenured_request:
      return {fmt::format("-XX:PretenureSizeThreshold={} or more, or 0.", at("request_bytes") + kBytesPerWord)};
    case Rule::request_unsettled:
      return {fmt::format("An eden of at least {} (a larger -Xmn).", size(at("request_bytes")))};
    case Rule::old_grew:
    case Rule::grew_for_allocation:
      return {
          fmt::format("An old generation that starts at {} or more (a larger -Xms).", size(at("old_capacity_bytes")))};
    case Rule::before_full: return {"-XX:-ScavengeBeforeFullGC."};
    case Rule::before_remark: return {"-XX:-CMSScavengeBeforeRemark."};
    case Rule::bootstrap_occupancy:
      return {higher_occupancy("CMSBootstrapOccupancy", operands), "-XX:+UseCMSInitiatingOccupancyOnly."};
    case Rule::initiating_occupancy: return {higher_occupancy("CMSInitiatingOccupancyFraction", operands)};
    case Rule::predicted_full: return {"-XX:+UseCMSInitiatingOccupancyOnly, under which CMS makes no prediction."};
    case Rule::trigger_interval:
      return {fmt::format("-XX:CMSTriggerInterval={} or more.", at("since_last_cycle_ns") / 1'000'000 + 1)};
    default: return {};
  }
}

}  // namespace gcsim
