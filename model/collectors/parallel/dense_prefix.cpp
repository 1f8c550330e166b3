#include "model/collectors/parallel/dense_prefix.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <vector>

namespace gcsim {
namespace {

double words(Bytes size) { return as_number(to_words(size)); }

// A bell curve over the density: a half-full generation may keep the most dead space, and a full one only
// MarkSweepDeadRatio. Models PSParallelCompact::dead_wood_limiter.
Bytes dead_space_allowed(Bytes live, const RegionSummary& old, const Flags& flags) {
  const double mean = std::min(flags.parallel_old_dead_wood_limiter_mean, 100U) / 100.0;
  const double deviation = std::min(flags.parallel_old_dead_wood_limiter_std_dev, 100U) / 100.0;
  const auto bell = [&](double density) {
    const double distance = (density - mean) / deviation;
    return 1.0 / (std::sqrt(2.0 * std::numbers::pi) * deviation) * std::exp(-0.5 * distance * distance);
  };
  const double share = bell(words(live) / words(old.capacity)) - bell(1.0) + flags.mark_sweep_dead_ratio / 100.0;
  const Words allowed{share > 0 ? static_cast<std::uint64_t>(words(old.capacity) * share) : 0};
  return std::min(to_bytes(allowed), old.used - live);
}

// The region at which the search for a prefix ends: the first that a binary search probes with exactly `allowed` dead
// bytes below it or, if it meets none, the last that it probes. The search is of the regions from `first` on, and of
// two middle regions it probes the lower. So the result has about that much below it, but may have more or less, and
// std::lower_bound would sometimes give its neighbour. Models dead_wood_limit_region.
std::size_t last_region_probed(std::span<const Bytes> dead_below, std::size_t first, Bytes allowed) {
  const Bytes* probe = &dead_below[first];
  for (std::span<const Bytes> rest = dead_below.subspan(first); !rest.empty();) {
    const std::size_t middle = (rest.size() - 1) / 2;
    probe = &rest[middle];
    if (*probe == allowed) break;
    rest = *probe < allowed ? rest.subspan(middle + 1) : rest.first(middle);
  }
  return static_cast<std::size_t>(probe - dead_below.data());
}

}  // namespace

// The region with the last live byte is never part of it, even if that is full.
std::size_t solid_prefix(const RegionSummary& old) {
  const Bytes live = std::accumulate(old.live.begin(), old.live.end(), Bytes{});
  std::size_t regions = 0;
  while (kRegionSize * (regions + 1) < live && old.live[regions] == kRegionSize) ++regions;
  return regions;
}

// Models compute_dense_prefix.
std::size_t dense_prefix(const RegionSummary& old, const Flags& flags) {
  std::vector<Bytes> dead_below;
  Bytes live;
  for (const Bytes in_region : old.live) {
    dead_below.push_back(kRegionSize * dead_below.size() - live);
    live += in_region;
  }
  if (live == Bytes{}) return 0;

  const std::size_t first = solid_prefix(old);
  const std::size_t limit = last_region_probed(dead_below, first, dead_space_allowed(live, old, flags));
  std::size_t best = first;
  double best_score = 0;
  for (std::size_t region = first; region < limit; ++region) {
    // What stays has its pointers updated; what moves costs a quarter more.
    const Bytes staying = kRegionSize * region - dead_below[region];
    const double score = words(old.used - live - dead_below[region]) / (words(staying) + 1.25 * words(live - staying));
    if (score > best_score) {
      best = region;
      best_score = score;
    }
  }
  return best;
}

// Models compute_dense_prefix_for_old_space.
std::size_t prefix_wasting(unsigned percent, const RegionSummary& old) {
  const Bytes allowed = to_bytes(Words{static_cast<std::uint64_t>(words(old.capacity) * (percent / 100.0))});
  Bytes dead;
  std::size_t regions = 0;
  for (; regions < old.used / kRegionSize; ++regions) {
    dead += kRegionSize - old.live[regions];
    if (dead > allowed) break;
  }
  return regions;
}

}  // namespace gcsim
