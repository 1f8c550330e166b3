#pragma once

// Why CMS starts a cycle, or a young collection within one.

#include "model/events/reason.h"

namespace gcsim {

namespace rule {

inline constexpr RuleInfo kBeforeRemark{
    "before_remark", "CMSScavengeBeforeRemark puts a young collection before remark.", {}};
inline constexpr RuleInfo kBootstrapOccupancy{
    "bootstrap_occupancy",
    "CMS had no statistics yet, and the old generation reached CMSBootstrapOccupancy.",
    {"old_used_bytes", "old_capacity_bytes", "threshold_bytes"}};
inline constexpr RuleInfo kPredictedFull{
    "predicted_full",
    "CMS expected the old generation to fill before a cycle and one more young period had passed.",
    {"cycle_duration_ns", "young_period_ns", "time_until_full_ns", "padded_avg_promoted_bytes"}};
inline constexpr RuleInfo kInitiatingOccupancy{
    "initiating_occupancy",
    "The old generation passed CMSInitiatingOccupancyFraction, or what stands in for it.",
    {"old_used_bytes", "old_capacity_bytes", "threshold_bytes"}};
inline constexpr RuleInfo kYoungCollectionFailed{
    "young_collection_failed",
    "A young collection had failed or been refused, and no collection had made room since.",
    {"old_available_bytes"}};
inline constexpr RuleInfo kGrewForAllocation{
    "grew_for_allocation",
    "The old generation had grown for an object that the program allocated in it.",
    {"old_capacity_bytes"}};
inline constexpr RuleInfo kTriggerInterval{"trigger_interval",
                                           "CMSTriggerInterval had passed since the last cycle began.",
                                           {"since_last_cycle_ns", "interval_ns"}};

}  // namespace rule

}  // namespace gcsim
