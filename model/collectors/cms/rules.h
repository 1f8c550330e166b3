#pragma once

// Why CMS starts a cycle, or a young collection within one.

#include "model/events/reason.h"

namespace gcsim {

namespace operand {

inline constexpr Operand kCycleDuration{"cycle_duration_ns"};
inline constexpr Operand kYoungPeriod{"young_period_ns"};
inline constexpr Operand kTimeUntilFull{"time_until_full_ns"};
inline constexpr Operand kSinceLastCycle{"since_last_cycle_ns"};
inline constexpr Operand kTriggerInterval{"interval_ns"};

}  // namespace operand

namespace rule {

inline constexpr RuleInfo kBeforeRemark{
    "before_remark", "CMSScavengeBeforeRemark puts a young collection before remark.", {}};
inline constexpr RuleInfo kBootstrapOccupancy{
    "bootstrap_occupancy",
    "CMS had no statistics yet, and the old generation reached CMSBootstrapOccupancy.",
    {operand::kOldUsed, operand::kOldCapacity, operand::kThreshold}};
inline constexpr RuleInfo kPredictedFull{
    "predicted_full",
    "CMS expected the old generation to fill before a cycle and one more young period had passed.",
    {operand::kCycleDuration, operand::kYoungPeriod, operand::kTimeUntilFull, operand::kPaddedAvgPromoted}};
inline constexpr RuleInfo kInitiatingOccupancy{
    "initiating_occupancy",
    "The old generation passed CMSInitiatingOccupancyFraction, or what stands in for it.",
    {operand::kOldUsed, operand::kOldCapacity, operand::kThreshold}};
inline constexpr RuleInfo kYoungCollectionFailed{
    "young_collection_failed",
    "A young collection had failed or been refused, and no collection had made room since.",
    {operand::kOldAvailable}};
inline constexpr RuleInfo kGrewForAllocation{
    "grew_for_allocation",
    "The old generation had grown for an object that the program allocated in it.",
    {operand::kOldCapacity}};
inline constexpr RuleInfo kTriggerInterval{"trigger_interval",
                                           "CMSTriggerInterval had passed since the last cycle began.",
                                           {operand::kSinceLastCycle, operand::kTriggerInterval}};

}  // namespace rule

}  // namespace gcsim
