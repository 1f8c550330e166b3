#pragma once

// The rules by which G1 pauses, starts a cycle, sizes eden and chooses old regions.

#include <array>

#include "model/events/reason.h"

namespace gcsim {

namespace operand {

inline constexpr Operand kYoungRegions{"young_regions"};
inline constexpr Operand kYoungTarget{"young_target_regions"};
inline constexpr Operand kFreeRegions{"free_regions"};
inline constexpr Operand kLongestFreeRun{"longest_free_run_regions"};
inline constexpr Operand kNeededRegions{"needed_regions"};
inline constexpr Operand kBetweenPauses{"interval_ns"};

inline constexpr Operand kCommitted{"committed_bytes"};
inline constexpr Operand kPercent{"occupancy_percent"};
inline constexpr Operand kRoom{"room_bytes"};
inline constexpr Operand kMarkingTime{"predicted_marking_ns"};
inline constexpr Operand kOldGrowth{"predicted_old_growth_bytes_per_s"};
inline constexpr Operand kYoungSize{"young_size_bytes"};

inline constexpr Operand kDesiredRegions{"desired_regions"};
inline constexpr Operand kReserveRegions{"reserve_regions"};
inline constexpr Operand kPredictedPause{"predicted_pause_ns"};
inline constexpr Operand kPredictedBase{"predicted_base_ns"};
inline constexpr Operand kPauseGoal{"pause_goal_ns"};

inline constexpr Operand kCandidates{"candidate_regions"};
inline constexpr Operand kLeastRegions{"least_regions"};
inline constexpr Operand kMostRegions{"most_regions"};
inline constexpr Operand kTimeLeft{"time_left_ns"};

}  // namespace operand

namespace rule {

// Pauses.
inline constexpr RuleInfo kYoungTargetReached{"young_target_reached",
                                              "Eden and the survivors had as many regions as G1 had planned.",
                                              {operand::kRequest, operand::kYoungRegions, operand::kYoungTarget}};
inline constexpr RuleInfo kRegionsExhausted{"regions_exhausted",
                                            "Eden needed another region, and none was free.",
                                            {operand::kRequest, operand::kYoungRegions, operand::kYoungTarget}};
inline constexpr RuleInfo kHumongousStartsCycle{
    "humongous_starts_cycle",
    "A humongous object would take the old and humongous regions past the threshold for marking.",
    {operand::kRequest, operand::kOldUsed, operand::kThreshold}};
inline constexpr RuleInfo kHumongousNoRun{
    "humongous_no_run",
    "A humongous object found too few free regions in a row.",
    {operand::kRequest, operand::kNeededRegions, operand::kFreeRegions, operand::kLongestFreeRun}};
inline constexpr RuleInfo kPreventive{
    "preventive",
    "With more in eden, the predicted survivors would not have fitted the free regions.",
    {operand::kRequest, operand::kNeededRegions, operand::kFreeRegions}};
inline constexpr RuleInfo kPeriodic{
    "periodic", "There had been no collection for G1PeriodicGCInterval.", {operand::kBetweenPauses}};
inline constexpr RuleInfo kNoRegionsAfterYoung{
    "no_regions_after_young",
    "A young pause had not left the free regions that an object needed.",
    {operand::kRequest, operand::kNeededRegions, operand::kFreeRegions, operand::kLongestFreeRun}};
inline constexpr RuleInfo kNoRegionsAfterFull{
    "no_regions_after_full",
    "A full collection had not left the free regions that an object needed, so this one moved and cleared all it "
    "could.",
    {operand::kRequest, operand::kNeededRegions, operand::kFreeRegions, operand::kLongestFreeRun}};

// Cycles.
inline constexpr RuleInfo kOverMarkingThreshold{
    "over_marking_threshold",
    "After a pause, the old and humongous regions were past the threshold for marking.",
    {operand::kOldUsed, operand::kThreshold}};

// The threshold for marking.
inline constexpr RuleInfo kStaticThreshold{
    "static_threshold",
    "The threshold for marking was InitiatingHeapOccupancyPercent of the committed heap.",
    {operand::kPercent, operand::kCommitted}};
inline constexpr RuleInfo kAdaptiveThreshold{
    "adaptive_threshold",
    "The threshold for marking left room for the young regions, and for what the old ones would gain during marking.",
    {operand::kRoom, operand::kMarkingTime, operand::kOldGrowth, operand::kYoungSize}};

// The young length: how many regions eden and the survivors may have.
inline constexpr RuleInfo kYoungFixed{"young_fixed", "The flags fixed the young length.", {operand::kYoungTarget}};
inline constexpr RuleInfo kYoungByPauseGoal{
    "young_by_pause_goal",
    "With one more region in eden, the predicted pause would have passed MaxGCPauseMillis.",
    {operand::kYoungTarget, operand::kPredictedPause, operand::kPredictedBase, operand::kPauseGoal}};
inline constexpr RuleInfo kYoungBySurvivors{
    "young_by_survivors",
    "With one more region in eden, its predicted survivors would not have fitted the free regions.",
    {operand::kYoungTarget, operand::kPredictedPause, operand::kFreeRegions}};
inline constexpr RuleInfo kYoungByInterval{"young_by_interval",
                                           "Eden had to last until GCPauseIntervalMillis allowed another pause.",
                                           {operand::kYoungTarget, operand::kPredictedPause, operand::kBetweenPauses}};
inline constexpr RuleInfo kYoungAtLeast{
    "young_at_least",
    "The young length was at its lower bound, from G1NewSizePercent or NewSize.",
    {operand::kYoungTarget, operand::kPredictedPause, operand::kPredictedBase, operand::kPauseGoal}};
inline constexpr RuleInfo kYoungAtMost{
    "young_at_most",
    "The young length was at its upper bound, from G1MaxNewSizePercent or MaxNewSize.",
    {operand::kYoungTarget, operand::kPredictedPause, operand::kPredictedBase, operand::kPauseGoal}};
inline constexpr RuleInfo kYoungByReserve{
    "young_by_reserve",
    "Eden was cut short, to keep G1ReservePercent of the regions free.",
    {operand::kYoungTarget, operand::kDesiredRegions, operand::kFreeRegions, operand::kReserveRegions}};

// Old regions in a pause.
inline constexpr std::array kOldChoiceOperands{operand::kCandidates, operand::kLeastRegions, operand::kMostRegions,
                                               operand::kTimeLeft};
inline constexpr RuleInfo kOldAll{"old_all", "The pause took all the candidates that were left.", kOldChoiceOperands};
inline constexpr RuleInfo kOldLeast{
    "old_least", "The pause took the fewest old regions that G1MixedGCCountTarget allows.", kOldChoiceOperands};
inline constexpr RuleInfo kOldMost{
    "old_most", "The pause took the most old regions that G1OldCSetRegionThresholdPercent allows.", kOldChoiceOperands};
inline constexpr RuleInfo kOldByPauseGoal{
    "old_by_pause_goal", "One more old region would have passed MaxGCPauseMillis.", kOldChoiceOperands};
inline constexpr RuleInfo kOldRetained{
    "old_retained", "The pause took regions that an earlier one had failed to evacuate.", kOldChoiceOperands};

}  // namespace rule

inline constexpr auto kG1Rules = std::to_array<Rule>({rule::kYoungTargetReached,
                                                      rule::kRegionsExhausted,
                                                      rule::kHumongousStartsCycle,
                                                      rule::kHumongousNoRun,
                                                      rule::kPreventive,
                                                      rule::kPeriodic,
                                                      rule::kNoRegionsAfterYoung,
                                                      rule::kNoRegionsAfterFull,
                                                      rule::kOverMarkingThreshold,
                                                      rule::kStaticThreshold,
                                                      rule::kAdaptiveThreshold,
                                                      rule::kYoungFixed,
                                                      rule::kYoungByPauseGoal,
                                                      rule::kYoungBySurvivors,
                                                      rule::kYoungByInterval,
                                                      rule::kYoungAtLeast,
                                                      rule::kYoungAtMost,
                                                      rule::kYoungByReserve,
                                                      rule::kOldAll,
                                                      rule::kOldLeast,
                                                      rule::kOldMost,
                                                      rule::kOldByPauseGoal,
                                                      rule::kOldRetained});

}  // namespace gcsim
