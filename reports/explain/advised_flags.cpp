#include "reports/explain/advised_flags.h"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/config/jdks/flag_lives.h"

namespace gcsim {
namespace {

constexpr auto kAdvisedFlags = std::to_array<std::string_view>({
    "AdaptiveSizePolicyWeight",
    "CMSBootstrapOccupancy",
    "CMSExpAvgFactor",
    "CMSFullGCsBeforeCompaction",
    "CMSInitiatingOccupancyFraction",
    "CMSScavengeBeforeRemark",
    "CMSTriggerInterval",
    "CMSWaitDuration",
    "ConcGCThreads",
    "DisableExplicitGC",
    "ExplicitGCInvokesConcurrent",
    "G1ConfidencePercent",
    "G1HeapRegionSize",
    "G1HeapWastePercent",
    "G1MaxNewSizePercent",
    "G1MixedGCCountTarget",
    "G1MixedGCLiveThresholdPercent",
    "G1NewSizePercent",
    "G1OldCSetRegionThresholdPercent",
    "G1PeriodicGCInterval",
    "G1PeriodicGCInvokesConcurrent",
    "G1ReservePercent",
    "G1UseAdaptiveIHOP",
    "G1UsePreventiveGC",
    "GCPauseIntervalMillis",
    "HeapDumpOnOutOfMemoryError",
    "InitiatingHeapOccupancyPercent",
    "MaxGCPauseMillis",
    "MaxMetaspaceSize",
    "MaxNewSize",
    "MaxPermSize",
    "MetaspaceSize",
    "NewRatio",
    "NewSize",
    "ParallelRefProcEnabled",
    "PermSize",
    "PretenureSizeThreshold",
    "PrintGCCause",
    "PrintGCDetails",
    "PrintReferenceGC",
    "PromotedPadding",
    "ReservedCodeCacheSize",
    "ScavengeBeforeFullGC",
    "SoftRefLRUPolicyMSPerMB",
    "SurvivorRatio",
    "UnlockDiagnosticVMOptions",
    "UnlockExperimentalVMOptions",
    "UseCMSCompactAtFullCollection",
    "UseCMSInitiatingOccupancyOnly",
});

}  // namespace

std::span<const std::string_view> advised_flags() { return kAdvisedFlags; }

// A name that holds another, as MaxPermSize does, has the same life.
Sentences fit_for(JdkSpan jdks, Sentences sentences) {
  std::erase_if(sentences, [&](const std::string& sentence) {
    if (sentence.empty()) return true;
    if (sentence.find("-Xlog") != std::string::npos && !kJdksWithUnifiedLogging.covers(jdks)) return true;
    return std::ranges::any_of(kAdvisedFlags, [&](std::string_view flag) {
      return sentence.find(flag) != std::string::npos && !life_of(flag).current().covers(jdks);
    });
  });
  return sentences;
}

std::string paragraph_for(JdkSpan jdks, Sentences sentences) {
  return fmt::to_string(fmt::join(fit_for(jdks, std::move(sentences)), " "));
}

}  // namespace gcsim
