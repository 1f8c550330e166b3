#include "model/config/jdks/flag_lives.h"

#include <array>
#include <limits>
#include <map>

#include "model/base/words.h"
#include "model/config/flags.h"

namespace gcsim {
namespace {

struct Lives {
  FlagLife life;
  std::string_view flags;
};

constexpr std::array kLives{
    Lives{{.ignored = 7, .removed = 8}, R"(
      AllowTransitionalJSR292 AlwaysInflate AnonymousClasses CMSOldPLABReactivityCeiling DesiredMethodLimit
      EventLogLength ForceSharedSpaces GCOverheadReporting GCOverheadReportingPeriodMS HPILibPath HandlePromotionFailure
      MaxLiveObjectEvacuationRatio PostSpinYield PreBlockSpin PreSpinYield PreserveMarkStackSize ReadSpinIterations
      StressTieredRuntime Tier1FreqInlineSize Tier1Inline Tier1LoopOptsCount Tier1MaxInlineSize UseCompressedStrings
      UseParallelDensePrefixUpdate UseParallelOldGCCompacting UseParallelOldGCDensePrefix UseSpinning)"},
    Lives{{.ignored = 7}, "CompilationRepeat"},
    Lives{{.ignored = 8}, "SegmentedHeapDumpThreshold UseISM UseMPSS UsePermISM"},
    Lives{{.ignored = 8, .removed = 17}, "MaxPermSize PermSize"},
    Lives{{.since = 8}, R"(
      ActiveProcessorCount InitialRAMPercentage MaxMetaspaceSize MaxRAMPercentage MetaspaceSize MinRAMPercentage)"},
    Lives{{.since = 7, .removed = 9}, "PrintGCCause"},
    Lives{{.removed = 9}, "PrintReferenceGC"},
    Lives{{.deprecated = 9}, "PrintGCDetails"},
    Lives{{.ignored = 9, .removed = 10}, "CMSFullGCsBeforeCompaction UseCMSCompactAtFullCollection"},
    Lives{{.since = 9}, "ShrinkHeapInSteps Xlog"},
    Lives{{.since = 8}, "UseCompressedClassPointers"},
    Lives{{.since = 11}, "ReferencesPerThread"},
    Lives{{.since = 13}, "MinHeapSize"},
    Lives{{.since = 24}, "UseCompactObjectHeaders"},
    Lives{{.since = 8, .ignored = 14, .removed = 15}, "CMSTriggerInterval"},
    Lives{{.ignored = 14, .removed = 15}, R"(
      CMSBootstrapOccupancy CMSExpAvgFactor CMSInitiatingOccupancyFraction CMSScavengeBeforeRemark CMSWaitDuration
      UseCMSInitiatingOccupancyOnly)"},
    Lives{{.ignored = 23, .removed = 24}, "ScavengeBeforeFullGC"},
};

constexpr std::array kDifferences{
    FlagDifference{"CMSClassUnloadingEnabled", {.last = 7}, "false"},
    FlagDifference{"CMSParallelInitialMarkEnabled", {.last = 7}, "false"},
    FlagDifference{"MaxTenuringThreshold", {.last = 7}, {}, std::numeric_limits<int>::max()},
    FlagDifference{"PrintGCCause", {.last = 7}, "false"},

    FlagDifference{"FastTLABRefill", {.first = 11}, "false"},
    FlagDifference{"HeapSizePerGCThread", {.first = 11}, "43620760"},
    FlagDifference{"MaxGCPauseMillis", {.first = 11}, "18446744073709551614"},
    FlagDifference{"MaxTenuringThreshold", {.first = 11}, {}, kNeverTenure},
    FlagDifference{"UseDynamicNumberOfGCThreads", {.first = 11}, "true"},

    FlagDifference{"BaseFootPrintEstimate", {.first = 25}, "0"},
    FlagDifference{"OldSize", {.first = 25}, "0"},
    FlagDifference{"ScavengeBeforeFullGC", {.first = 25}, "false"},
};

}  // namespace

FlagLife life_of(std::string_view flag) {
  static const std::map<std::string_view, FlagLife> lives = [] {
    std::map<std::string_view, FlagLife> all;
    for (const Lives& group : kLives) {
      for (const std::string_view name : split_words(group.flags)) all.emplace(name, group.life);
    }
    return all;
  }();
  const auto found = lives.find(flag);
  return found == lives.end() ? FlagLife{} : found->second;
}

std::span<const FlagDifference> flag_differences() { return kDifferences; }

}  // namespace gcsim
