#include "model/config/unmodelled_flags.h"

#include <algorithm>
#include <array>

#include "model/base/words.h"
#include "model/config/other_flags.h"

namespace gcsim {
namespace {

struct Group {
  CollectorParts readers;
  bool changes_counts;
  std::string_view settings;
  JdkSpan jdks{};
};

constexpr std::array kUnmodelledGroups{
    // The layout of objects.
    Group{part::kAll, true, "+CompactFields ObjectAlignmentInBytes=8 SurvivorAlignmentInBytes=8"},
    // The choice of a collector and of sizes.
    Group{part::kAll, true, R"(
      -AggressiveHeap -AlwaysActAsServerClassMachine ErgoHeapSizeLimit=0 -NeverActAsServerClassMachine
      -UseAutoGCSelectPolicy -UseCGroupMemoryLimitForHeap)"},
    Group{part::kAll, true, "GCCardSizeInBytes=512 +TLABStats"},
    Group{part::kG1, false, "-UseStringDeduplication", {.last = 17}},
    Group{part::kAll, false, "-UseStringDeduplication", {.first = 18}},
    Group{part::kDefNew | part::kParNew, true, "-CollectGen0First"},
    Group{part::kParNew, true, "-ParallelGCRetainPLAB"},
    Group{part::kSizePolicy, true, R"(
      AdaptiveSizePausePolicy=0 AdaptiveSizePolicyInitializingSteps=20 AdaptiveSizeThroughPutPolicy=0
      -UseAdaptiveGCBoundary)"},
    Group{part::kCms, true, "-CMSIncrementalMode"},
    Group{part::kG1, true, "+G1EagerReclaimHumongousObjects G1LastPLABAverageOccupancy=50"},

    Group{part::kAll, false, R"(
      AutoGCSelectPauseMillis=5000 -ForceDynamicNumberOfGCThreads -ForceNUMA
      +RegisterFinalizersAtInit -UseHugeTLBFS -UseLargePages -UseNUMA -UseSHM
      -UseTransparentHugePages)"},
    Group{part::kParNew | part::kScavenge | part::kCms | part::kG1, false, R"(
      WorkStealingHardSpins=4096 WorkStealingSleepMillis=1 WorkStealingSpinToYieldRatio=10
      WorkStealingYieldsBeforeSleep=5000)"},
    Group{part::kParNew | part::kCms, false,
          "ParGCDesiredObjsFromOverflowList=20 +ParGCTrimOverflow -ParGCUseLocalOverflow"},
    Group{part::kScavenge, false, "AdaptiveSizePolicyCollectionCostMargin=50 -UseGCTaskAffinity"},
    // Turning ExplicitGCInvokesConcurrentAndUnloadsClasses on is an alias of a modelled flag, so only "off" gets here.
    Group{part::kCms, false, R"(
      -CMSAbortSemantics CMSBitMapYieldQuantum=10485760 CMSClassUnloadingMaxInterval=0 +CMSCleanOnEnter
      CMSConcMarkMultiple=32 CMSCoordinatorYieldSleepCount=10 +CMSEdenChunksRecordAlways -CMSExtrapolateSweep
      CMSIncrementalDutyCycle=10 CMSIncrementalDutyCycleMin=0 CMSIncrementalOffset=0 +CMSIncrementalPacing
      CMSInitiatingPermOccupancyFraction=-1 CMSIsTooFullPercentage=98 CMSMaxAbortablePrecleanLoops=0
      CMSOldPLABReactivityFactor=2 -CMSOldPLABResizeQuicker CMSOldPLABToleranceFactor=4 +CMSPLABRecordAlways
      +CMSParallelSurvivorRemarkEnabled CMSPrecleanDenominator=3 CMSPrecleanIter=3 CMSPrecleanNumerator=2
      -CMSPrecleanSurvivors1 +CMSPrecleanSurvivors2 CMSPrecleanThreshold=1000 +CMSReplenishIntermediate
      CMSRescanMultiple=32 CMSSamplingGrain=16384 +CMSSplitIndexedFreeListBlocks CMS_SweepTimerThresholdMillis=10
      CMSTriggerPermRatio=80 CMSWorkQueueDrainThreshold=10 +CMSYield CMSYieldSleepCount=0
      -ExplicitGCInvokesConcurrentAndUnloadsClasses -FLSAlwaysCoalesceLarge -GCLockerInvokesConcurrent
      MarkStackSize=4194304 MarkStackSizeMax=536870912 +UseCMSBestFit +UseCMSCollectionPassing)"},
    Group{part::kG1, false, R"(
      G1ConcRefinementRedZone=0 G1ConcRefinementYellowZone=0 +G1EagerReclaimHumongousObjectsWithStaleRefs
      G1NumCardsCostSampleThreshold=1000 G1PeriodicGCSystemLoadThreshold=0 G1RemSetArrayOfCardsEntries=0
      G1RSetRegionEntries=0 G1RSetSparseRegionEntries=0 G1UpdateBufferSize=256)"},
};

}  // namespace

const std::vector<UnmodelledFlag>& unmodelled_flags() {
  static const std::vector<UnmodelledFlag> flags = [] {
    std::vector<UnmodelledFlag> all;
    for (const Group& group : kUnmodelledGroups) {
      for (const std::string_view setting : split_words(group.settings))
        all.push_back({flag_name_in(setting), setting, group.readers, group.changes_counts, group.jdks});
    }
    std::ranges::stable_sort(all, {}, &UnmodelledFlag::name);
    return all;
  }();
  return flags;
}

const UnmodelledFlag* find_unmodelled_flag(std::string_view name) {
  const auto found = std::ranges::find(unmodelled_flags(), name, &UnmodelledFlag::name);
  return found == unmodelled_flags().end() ? nullptr : &*found;
}

}  // namespace gcsim
