#include "sim/logs/possible_rules.h"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "model/config/jdks/jdks.h"

namespace gcsim {
namespace {

using Release = std::pair<unsigned, unsigned>;  // A major version and its update.
constexpr unsigned kAnyUpdate = std::numeric_limits<unsigned>::max();

struct Releases {
  Release first;
  Release last;
  unsigned rules;
};

// Parallel's two changes went back into the updates of mid-2024, and vendors differ in which of them 17 got. Where
// rows overlap, a log's collections decide. If they cannot, the first row wins: its rules refuse least.
constexpr auto kReleases = std::to_array<Releases>({
    {{23, 0}, {JdkRange::kNoLatest, kAnyUpdate}, 25},
    {{21, 4}, {24, kAnyUpdate}, 21},
    {{17, 12}, {17, 17}, 21},
    {{17, 12}, {17, kAnyUpdate}, 17},
    {{22, 0}, {22, kAnyUpdate}, 17},
    {{18, 0}, {21, 3}, 11},
    {{9, 0}, {17, 11}, 11},
    {{0, 0}, {8, kAnyUpdate}, 8},
});

}  // namespace

std::vector<PromotionRules> possible_rules(const JdkRange& version) {
  const Release first{version.earliest, version.update.value_or(0)};
  const Release last{version.latest, version.update.value_or(kAnyUpdate)};
  std::vector<PromotionRules> all;
  for (const Releases& each : kReleases) {
    const bool listed = std::ranges::count(all, each.rules, &PromotionRules::jdk) > 0;
    if (each.first <= last && first <= each.last && !listed) all.push_back(promotion_rules_of(each.rules));
  }
  return all;
}

}  // namespace gcsim
