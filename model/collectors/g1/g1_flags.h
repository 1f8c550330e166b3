#pragma once

// The flags that G1 alone reads.

#include <array>
#include <cstdint>
#include <limits>

#include "model/collectors/g1/g1_jdks.h"
#include "model/config/flag_spec.h"

namespace gcsim {

inline constexpr std::uint64_t kLargestG1Count = std::numeric_limits<std::int64_t>::max();

inline constexpr OwnFlag kUseG1GC{.name = "UseG1GC", .type = FlagType::boolean, .help = "The G1 collector."};
inline constexpr OwnFlag kG1HeapRegionSize{
    .name = "G1HeapRegionSize",
    .type = FlagType::bytes,
    .range = {0, kLargestRegion.count},
    .help = "The size of a region. An object of over half of that is humongous."};
inline constexpr OwnFlag kG1NewSizePercent{.name = "G1NewSizePercent",
                                           .type = FlagType::whole_number,
                                           .by_default = 5,
                                           .range = {0, 100},
                                           .help = "The least share of the heap that the young regions are given."};
inline constexpr OwnFlag kG1MaxNewSizePercent{
    .name = "G1MaxNewSizePercent",
    .type = FlagType::whole_number,
    .by_default = 60,
    .range = {0, 100},
    .help = "The greatest share of the heap that the young regions are given."};
inline constexpr OwnFlag kG1ReservePercent{.name = "G1ReservePercent",
                                           .type = FlagType::whole_number,
                                           .by_default = 10,
                                           .range = {0, 50},
                                           .help = "The share of the regions that eden leaves free, for survivors."};
inline constexpr OwnFlag kG1ConfidencePercent{
    .name = "G1ConfidencePercent",
    .type = FlagType::whole_number,
    .by_default = 50,
    .range = {0, 100},
    .help = "How many hundredths of a deviation a prediction adds to its mean. JDK 25 adds 100 less this."};
inline constexpr OwnFlag kGCPauseIntervalMillis{
    .name = "GCPauseIntervalMillis",
    .type = FlagType::whole_number,
    .range = {0, kUnlimited},
    .help = "In any window of this length, pauses should add up to no more than MaxGCPauseMillis."};
inline constexpr OwnFlag kInitiatingHeapOccupancyPercent{
    .name = "InitiatingHeapOccupancyPercent",
    .type = FlagType::whole_number,
    .by_default = 45,
    .range = {0, 100},
    .help = "A cycle starts when old and humongous regions pass this share of the heap, until G1 has learnt better."};
inline constexpr OwnFlag kG1UseAdaptiveIHOP{.name = "G1UseAdaptiveIHOP",
                                            .type = FlagType::boolean,
                                            .by_default = 1,
                                            .help = "Learn from the last cycles when the next must start."};
inline constexpr OwnFlag kG1AdaptiveIHOPNumInitialSamples{.name = "G1AdaptiveIHOPNumInitialSamples",
                                                          .type = FlagType::whole_number,
                                                          .by_default = 3,
                                                          .range = {1, kLargestG1Count},
                                                          .help = "How many cycles that takes."};
inline constexpr OwnFlag kG1MixedGCLiveThresholdPercent{
    .name = "G1MixedGCLiveThresholdPercent",
    .type = FlagType::whole_number,
    .by_default = 85,
    .range = {0, 100},
    .help = "An old region with this much alive is not collected by a mixed pause."};
inline constexpr OwnFlag kG1HeapWastePercent{.name = "G1HeapWastePercent",
                                             .type = FlagType::whole_number,
                                             .by_default = 5,
                                             .range = {0, 100},
                                             .help = "The share of the heap that mixed pauses may leave as garbage."};
inline constexpr OwnFlag kG1MixedGCCountTarget{
    .name = "G1MixedGCCountTarget",
    .type = FlagType::whole_number,
    .by_default = 8,
    .range = {0, kUnlimited},
    .help = "The most mixed pauses that a cycle's candidates are spread over."};
inline constexpr OwnFlag kG1OldCSetRegionThresholdPercent{
    .name = "G1OldCSetRegionThresholdPercent",
    .type = FlagType::whole_number,
    .by_default = 10,
    .range = {0, 100},
    .help = "The greatest share of the regions that one mixed pause takes, unless G1MixedGCCountTarget asks for more."};
inline constexpr OwnFlag kG1OldCSetGroupSize{
    .name = "G1OldCSetGroupSize",
    .type = FlagType::whole_number,
    .by_default = 5,
    .range = {1, 256},
    .help = "How many candidates share a remembered set, and are collected together."};
inline constexpr OwnFlag kG1RetainRegionLiveThresholdPercent{
    .name = "G1RetainRegionLiveThresholdPercent",
    .type = FlagType::whole_number,
    .by_default = 85,
    .range = {0, 100},
    .help = "A region that could not be evacuated is tried again soon, if less than this much of it is alive."};
inline constexpr OwnFlag kG1EagerReclaimRemSetThreshold{
    .name = "G1EagerReclaimRemSetThreshold",
    .type = FlagType::whole_number,
    .range = {0, std::numeric_limits<std::uint32_t>::max()},
    .help =
        "A young pause reclaims a dead humongous array only if no more cards than this pointed at it. By default "
        "it follows the region size."};
inline constexpr OwnFlag kG1ExpandByPercentOfAvailable{
    .name = "G1ExpandByPercentOfAvailable",
    .type = FlagType::whole_number,
    .by_default = 20,
    .range = {0, 100},
    .help = "The share of the uncommitted heap that is added when pauses take too much of the time."};
inline constexpr OwnFlag kG1UsePreventiveGC{
    .name = "G1UsePreventiveGC",
    .type = FlagType::boolean,
    .help = "Pause early, while the predicted survivors still fit the free regions."};
inline constexpr OwnFlag kG1PeriodicGCInterval{
    .name = "G1PeriodicGCInterval",
    .type = FlagType::whole_number,
    .range = {0, kUnlimited},
    .help = "Collect after this many milliseconds without a collection; 0 means never."};
inline constexpr OwnFlag kG1PeriodicGCInvokesConcurrent{.name = "G1PeriodicGCInvokesConcurrent",
                                                        .type = FlagType::boolean,
                                                        .by_default = 1,
                                                        .help = "That starts a cycle, and not a full collection."};
inline constexpr OwnFlag kG1UseConcRefinement{.name = "G1UseConcRefinement",
                                              .type = FlagType::boolean,
                                              .by_default = 1,
                                              .help = "Move logged cards into the remembered sets between pauses."};
inline constexpr OwnFlag kG1ConcRefinementThreads{.name = "G1ConcRefinementThreads",
                                                  .type = FlagType::whole_number,
                                                  .range = {0, (1U << 28) - 1},
                                                  .help = "How many threads may do that."};
inline constexpr OwnFlag kG1UseAdaptiveConcRefinement{.name = "G1UseAdaptiveConcRefinement",
                                                      .type = FlagType::boolean,
                                                      .by_default = 1,
                                                      .help = "Learn how many logged cards a pause has time for."};
inline constexpr OwnFlag kG1ConcRefinementGreenZone{
    .name = "G1ConcRefinementGreenZone",
    .type = FlagType::whole_number,
    .range = {0, kLargestG1Count},
    .help = "How many buffers of logged cards are left for a pause, at first."};
inline constexpr OwnFlag kG1RSetUpdatingPauseTimePercent{
    .name = "G1RSetUpdatingPauseTimePercent",
    .type = FlagType::whole_number,
    .by_default = 10,
    .range = {0, 100},
    .help = "The share of MaxGCPauseMillis that a pause may spend on logged cards."};

inline constexpr std::array kG1Flags{&kUseG1GC,
                                     &kG1HeapRegionSize,
                                     &kG1NewSizePercent,
                                     &kG1MaxNewSizePercent,
                                     &kG1ReservePercent,
                                     &kG1ConfidencePercent,
                                     &kGCPauseIntervalMillis,
                                     &kInitiatingHeapOccupancyPercent,
                                     &kG1UseAdaptiveIHOP,
                                     &kG1AdaptiveIHOPNumInitialSamples,
                                     &kG1MixedGCLiveThresholdPercent,
                                     &kG1HeapWastePercent,
                                     &kG1MixedGCCountTarget,
                                     &kG1OldCSetRegionThresholdPercent,
                                     &kG1OldCSetGroupSize,
                                     &kG1RetainRegionLiveThresholdPercent,
                                     &kG1EagerReclaimRemSetThreshold,
                                     &kG1ExpandByPercentOfAvailable,
                                     &kG1UsePreventiveGC,
                                     &kG1PeriodicGCInterval,
                                     &kG1PeriodicGCInvokesConcurrent,
                                     &kG1UseConcRefinement,
                                     &kG1ConcRefinementThreads,
                                     &kG1UseAdaptiveConcRefinement,
                                     &kG1ConcRefinementGreenZone,
                                     &kG1RSetUpdatingPauseTimePercent};

}  // namespace gcsim
