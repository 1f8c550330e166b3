#include "model/config/jdks/flag_lives.h"

#include <array>
#include <limits>
#include <map>
#include <vector>

#include "model/base/words.h"
#include "model/config/flags.h"
#include "model/config/jdks/real_flags.h"

namespace gcsim {
namespace {

constexpr std::uint64_t kLargestInt = std::numeric_limits<int>::max();

constexpr std::array kDifferences{
    FlagDifference{"CMSClassUnloadingEnabled", {.last = 7}, "false"},
    FlagDifference{"CMSParallelInitialMarkEnabled", {.last = 7}, "false"},
    FlagDifference{"MaxTenuringThreshold", {.last = 7}, {}, kLargestInt},
    FlagDifference{"PrintGCCause", {.last = 7}, "false"},

    FlagDifference{"AllocateInstancePrefetchLines", {.last = 8}, {}, kLargestInt, 0},
    FlagDifference{"AllocatePrefetchDistance", {.last = 11}, {}, kLargestInt},
    FlagDifference{"AllocatePrefetchLines", {.last = 8}, {}, kLargestInt, 0},
    FlagDifference{"AllocatePrefetchStepSize", {.last = 8}, {}, kLargestInt, 0},

    FlagDifference{"FastTLABRefill", {.first = 11}, "false"},
    FlagDifference{"HeapSizePerGCThread", {.first = 11}, "43620760"},
    FlagDifference{"InitialTenuringThreshold", {.first = 11}, {}, kNeverTenure},
    FlagDifference{"MaxGCPauseMillis", {.first = 11}, "18446744073709551614", kUnlimited - 1, 1},
    FlagDifference{"MaxTenuringThreshold", {.first = 11}, {}, kNeverTenure},
    FlagDifference{"MinSurvivorRatio", {.first = 11}, {}, {}, 3},
    FlagDifference{"UseDynamicNumberOfGCThreads", {.first = 11}, "true"},

    FlagDifference{"G1HeapRegionSize", {.last = 17}, {}, 32 * kMiB.count},
    FlagDifference{"G1UsePreventiveGC", {17, 17}, "true"},

    FlagDifference{"GCDrainStackTargetSize", {.first = 21}, {}, 8192},

    FlagDifference{"BaseFootPrintEstimate", {.first = 25}, "0"},
    FlagDifference{"G1ConfidencePercent", {.first = 25}, {}, {}, 1},
    FlagDifference{"InitialSurvivorRatio", {.first = 25}, {}, {}, 3},
    FlagDifference{"ScavengeBeforeFullGC", {.first = 25}, "false"},
};

const std::multimap<std::string_view, FlagLife>& all_lives() {
  static const auto lives = [] {
    std::multimap<std::string_view, FlagLife> all;
    for (const FlagsOfOneLife& group : kRealFlags) {
      for (const std::string_view name : split_words(group.names)) all.emplace(name, group.life);
    }
    return all;
  }();
  return lives;
}

}  // namespace

FlagLife life_of(std::string_view flag, unsigned version) {
  const auto [first, end] = all_lives().equal_range(flag);
  FlagLife life;
  for (auto each = first; each != end; ++each) {
    if (each == first || each->second.since <= version) life = each->second;
  }
  return life;
}

std::span<const std::string_view> real_flag_names() {
  static const std::vector<std::string_view> names = [] {
    std::vector<std::string_view> all;
    for (const auto& [name, life] : all_lives()) {
      if (all.empty() || all.back() != name) all.push_back(name);
    }
    return all;
  }();
  return names;
}

std::span<const FlagDifference> flag_differences() { return kDifferences; }

}  // namespace gcsim
