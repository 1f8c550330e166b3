#pragma once

// Why Serial, Parallel and CMS collect.

#include "model/events/reason.h"

namespace gcsim {

namespace operand {

inline constexpr Operand kToUsed{"to_used_bytes"};
inline constexpr Operand kObject{"object_bytes"};
inline constexpr Operand kOldFree{"old_free_bytes"};
inline constexpr Operand kLargestBlock{"largest_block_bytes"};
inline constexpr Operand kLimit{"limit_bytes"};
inline constexpr Operand kOldCapacityBefore{"old_capacity_before_bytes"};

}  // namespace operand

namespace rule {

inline constexpr RuleInfo kPromotionUnsafe{
    "promotion_unsafe",
    "A young collection was unsafe: the old generation, grown to its limit, had room neither for the padded "
    "promotion average nor for all that was young.",
    {operand::kOldAvailable, operand::kPaddedAvgPromoted, operand::kYoungUsed}};
inline constexpr RuleInfo kToSpaceOccupied{
    "to_space_occupied", "A young collection was impossible, because to-space held objects.", {operand::kToUsed}};
inline constexpr RuleInfo kPromotionFailed{"promotion_failed",
                                           "The young collection before it could not promote an object.",
                                           {operand::kObject, operand::kOldFree, operand::kLargestBlock}};
inline constexpr RuleInfo kHeapTight{
    "heap_tight",
    "The last full collection left objects in eden and a young collection unsafe, so none was tried.",
    {operand::kRequest, operand::kOldAvailable}};
inline constexpr RuleInfo kPretenuredRequest{
    "pretenured_request",
    "An object at or above PretenureSizeThreshold did not fit the old generation.",
    {operand::kRequest, operand::kThreshold, operand::kOldFree}};
inline constexpr RuleInfo kRequestUnsettled{"request_unsettled",
                                            "The object did not fit eden even after a young collection.",
                                            {operand::kRequest, operand::kEdenFree}};
inline constexpr RuleInfo kOldNearlyFull{"old_nearly_full",
                                         "A young collection left next to nothing free in the old generation.",
                                         {operand::kOldFree, operand::kLimit}};
inline constexpr RuleInfo kOldGrew{"old_grew",
                                   "The old generation had to grow for what a young collection promoted.",
                                   {operand::kOldCapacityBefore, operand::kOldCapacity}};
inline constexpr RuleInfo kLastDitch{
    "last_ditch",
    "The object fitted nowhere after a full collection, so soft references were cleared and all was compacted.",
    {operand::kRequest, operand::kEdenFree, operand::kOldAvailable}};
inline constexpr RuleInfo kScavengeSkipped{
    "scavenge_skipped",
    "Parallel skipped a young collection: the old generation's free space exceeded neither the padded promotion "
    "average "
    "nor all that was young. Before JDK 21, only committed space counts as free.",
    {operand::kOldFree, operand::kPaddedAvgPromoted, operand::kYoungUsed}};
inline constexpr RuleInfo kAverageExceedsFree{
    "average_exceeds_free",
    "After a young collection, the padded promotion average exceeded the old generation's committed free space.",
    {operand::kOldFree, operand::kPaddedAvgPromoted}};
inline constexpr RuleInfo kLargeRequest{"large_request",
                                        "An object of half of eden or more fitted neither generation, and Parallel on "
                                        "JDK 25 tries no young collection for that.",
                                        {operand::kRequest, operand::kEdenFree, operand::kOldAvailable}};
inline constexpr RuleInfo kBeforeFull{
    "before_full", "ScavengeBeforeFullGC puts a young collection before a full one.", {}};

}  // namespace rule

// Whether the rule's operands include the room in the old generation and the padded promotion average.
constexpr bool quotes_average(Rule which) {
  return which == rule::kPromotionUnsafe || which == rule::kScavengeSkipped || which == rule::kAverageExceedsFree;
}

constexpr bool is_forced_by_average(Rule which) { return quotes_average(which) || which == rule::kHeapTight; }

// What such a rule takes for the room in the old generation. Before JDK 21 Parallel counts only what is committed.
constexpr Operand room_operand(Rule which) {
  return which == rule::kPromotionUnsafe || which == rule::kHeapTight ? operand::kOldAvailable : operand::kOldFree;
}

}  // namespace gcsim
