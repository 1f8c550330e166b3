#include "reports/explain/advised_flags.h"

#include <algorithm>
#include <array>

namespace gcsim {
namespace {

constexpr JdkSpan kAlways;

// A flag's life ends where the JVM begins to ignore it, or to warn that it has a successor.
constexpr auto kLives = std::to_array<FlagLife>({
    {"AdaptiveSizePolicyWeight", kAlways},
    {"CMSBootstrapOccupancy", kJdksWithCms},
    {"CMSExpAvgFactor", kJdksWithCms},
    {"CMSFullGCsBeforeCompaction", {.last = 8}},
    {"CMSInitiatingOccupancyFraction", kJdksWithCms},
    {"CMSScavengeBeforeRemark", kJdksWithCms},
    {"CMSTriggerInterval", {8, kJdksWithCms.last}},
    {"CMSWaitDuration", kJdksWithCms},
    {"DisableExplicitGC", kAlways},
    {"ExplicitGCInvokesConcurrent", kAlways},
    {"HeapDumpOnOutOfMemoryError", kAlways},
    {"MaxMetaspaceSize", kJdksWithMetaspace},
    {"MaxNewSize", kAlways},
    {"MaxPermSize", kJdksWithPermanentGeneration},
    {"MetaspaceSize", kJdksWithMetaspace},
    {"NewRatio", kAlways},
    {"NewSize", kAlways},
    {"ParallelRefProcEnabled", kAlways},
    {"PermSize", kJdksWithPermanentGeneration},
    {"PretenureSizeThreshold", kAlways},
    {"PrintGCCause", {7, 8}},
    {"PrintGCDetails", {.last = 8}},
    {"PrintReferenceGC", {.last = 8}},
    {"PromotedPadding", kAlways},
    {"ReservedCodeCacheSize", kAlways},
    {"ScavengeBeforeFullGC", {.last = 22}},
    {"SoftRefLRUPolicyMSPerMB", kAlways},
    {"SurvivorRatio", kAlways},
    {"UseCMSCompactAtFullCollection", {.last = 8}},
    {"UseCMSInitiatingOccupancyOnly", kJdksWithCms},
    {"Xlog", {.first = 9}},
});

}  // namespace

std::span<const FlagLife> advised_flags() { return kLives; }

// A name that holds another, as MaxPermSize does, has the same life.
std::vector<std::string> fit_for(JdkSpan jdks, std::vector<std::string> sentences) {
  std::erase_if(sentences, [&](const std::string& sentence) {
    return std::ranges::any_of(kLives, [&](const FlagLife& life) {
      return !life.jdks.covers(jdks) && sentence.find(life.flag) != std::string::npos;
    });
  });
  return sentences;
}

}  // namespace gcsim
