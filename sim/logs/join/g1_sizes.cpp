#include "sim/logs/join/g1_sizes.h"

#include <algorithm>
#include <bit>
#include <set>

namespace gcsim {
namespace {

using enum G1Figure;

constexpr std::uint64_t kMostRegions = 1 << 24;  // More are damage.
constexpr Bytes kLargestRegion = 512 * kMiB;

std::optional<std::uint64_t> regions_in(const G1Figures& figures, G1Figure figure) {
  const std::optional<std::uint64_t> count = figures.get(figure);
  return count <= kMostRegions ? count : std::nullopt;
}

std::uint64_t regions_in_use(const G1Figures& figures) {
  std::uint64_t count = 0;
  for (const G1Figure each : {eden_before, survivors_before, old_before, archive, humongous_before}) {
    count += regions_in(figures, each).value_or(0);
  }
  return count;
}

// Eden's limit is a whole number of regions, and printed exactly enough below 10G.
std::optional<Bytes> common_divisor_of_edens(const LogEntries& entries) {
  constexpr std::size_t kEnough = 8;
  std::set<std::uint64_t> seen;
  std::uint64_t bits = 0;
  for (const LogEntry& entry : entries) {
    for (const G1Figure figure : {eden_limit_bytes, survivor_bytes_after}) {
      const Bytes size = entry.g1.get<Bytes>(figure).value_or(Bytes{});
      if (size < kMiB || size >= 10 * kGiB) continue;
      bits |= size / kMiB;
      if (seen.size() < kEnough) seen.insert(size / kMiB);
    }
  }
  if (bits % 2 == 0 && seen.size() < kEnough) return std::nullopt;
  return kMiB * (std::uint64_t{1} << std::countr_zero(bits));
}

void set_generations(LoggedCollection& collection, const LoggedRegions& regions, Bytes survivors_before,
                     Bytes survivors_after, Bytes old_used_before, Bytes old_used_after) {
  const Bytes young_capacity = regions.next_eden + survivors_after;
  collection.sizes = Sizes::generations;
  collection.young = {regions.eden_before + survivors_before, survivors_after, young_capacity};
  collection.old = {old_used_before, old_used_after,
                    std::max(excess(collection.heap.capacity, young_capacity), old_used_after)};
}

double real_difference(Bytes a, Bytes b) { return as_number(a) - as_number(b); }

}  // namespace

std::optional<Bytes> region_size_of(const LoggedRun& run, const LogEntries& entries) {
  const auto is_possible = [](Bytes size) { return size >= kMiB && size <= kLargestRegion; };
  if (run.header.region_size && is_possible(*run.header.region_size)) return run.header.region_size;
  // Regions are on the whole more than half full.
  Bytes fullest;
  bool any = false;
  for (const LogEntry& entry : entries) {
    if (!entry.heap || !entry.g1.has(eden_before) || !entry.g1.has(humongous_before)) continue;
    any = true;
    fullest = std::max(fullest, entry.heap->before / std::max<std::uint64_t>(regions_in_use(entry.g1), 1));
  }
  const std::optional<Bytes> size =
      any ? Bytes{std::bit_ceil(std::max(fullest, kMiB).count)} : common_divisor_of_edens(entries);
  return size && is_possible(*size) ? size : std::nullopt;
}

void G1Sizes::fill(LoggedCollection& collection, LoggedRegions& regions) {
  if (collection.sizes != Sizes::none &&
      (fill_from_regions(collection, regions) || fill_from_bytes(collection, regions))) {
    if (collection.kind != CollectionKind::full) find_promotion(collection, regions);
  }
  freed_ = {};
}

const LoggedCollection* G1Sizes::before(const LoggedCollection& collection) const {
  const bool is_known = !run_.collections.empty() && !collection.follows_gap && run_.collections.back().has_sizes();
  return is_known ? &run_.collections.back() : nullptr;
}

bool G1Sizes::fill_from_regions(LoggedCollection& collection, LoggedRegions& regions) const {
  bool has_all = run_.header.region_size.has_value();
  const auto size_of = [&](G1Figure figure) {
    const std::optional<std::uint64_t> count = regions_in(regions.figures, figure);
    has_all = has_all && (count || figure == archive);
    return count.value_or(0) * run_.header.region_size.value_or(Bytes{});
  };
  regions.eden_before = size_of(eden_before);
  regions.next_eden = size_of(next_eden);
  LoggedCollection sized = collection;
  set_generations(sized, regions, size_of(survivors_before), size_of(survivors_after),
                  size_of(old_before) + size_of(archive) + size_of(humongous_before),
                  size_of(old_after) + size_of(archive) + size_of(humongous_after));
  if (!has_all) return false;
  collection = std::move(sized);
  count_humongous(collection, regions);
  return true;
}

bool G1Sizes::fill_from_bytes(LoggedCollection& collection, LoggedRegions& regions) const {
  if (!regions.figures.has(eden_bytes_before)) return false;
  const auto size_of = [&](G1Figure figure) { return regions.figures.get<Bytes>(figure).value_or(Bytes{}); };
  const Bytes found = std::min(size_of(survivor_bytes_before), collection.heap.before);
  const Bytes left = std::min(size_of(survivor_bytes_after), collection.heap.after);
  const LoggedCollection* const last = before(collection);
  // Eden is given in whole regions, and the last may be nearly empty.
  Bytes old = excess(collection.heap.before - found, size_of(eden_bytes_before));
  const Bytes old_left = last != nullptr ? excess(last->old.after, freed_) : old;
  old = std::max(old, std::min(old_left, collection.heap.before - found));
  regions.eden_before = collection.heap.before - found - old;
  regions.next_eden = size_of(next_eden_bytes);
  set_generations(collection, regions, found, left, old, collection.heap.after - left);

  // A humongous object takes over half a region. The heap's size is rounded to a tenth of its unit.
  const Bytes rounding = collection.heap.before >= 10 * kGiB ? kGiB / 8 : kMiB / 8;
  const Bytes growth = excess(old, old_left);
  const Bytes doubt = freed_ > Bytes{} ? 8 * rounding : rounding;
  if (growth > doubt + run_.header.region_size.value_or(kMiB) / 2) regions.humongous_growth = growth;
  return true;
}

void G1Sizes::count_humongous(const LoggedCollection& collection, LoggedRegions& regions) const {
  const G1Figures& now = regions.figures;
  const LoggedCollection* const last = before(collection);
  if (last == nullptr && (!run_.collections.empty() || !run_.from_jvm_start)) return;
  const G1Figures none;
  const G1Figures& then = last != nullptr ? last->regions->figures : none;
  const std::uint64_t left = then.get(humongous_after).value_or(0);
  const std::uint64_t found = now.get(humongous_before).value_or(0);
  if (found < left) return;
  regions.humongous_growth = (found - left) * run_.header.region_size.value_or(Bytes{});
  if (freed_ > Bytes{} && left > 0) return;
  const std::optional<std::uint64_t> objects = now.get(humongous_objects);
  if (found - left <= 1) {
    regions.humongous_allocations = found - left;
  } else if (objects && (left == 0 || then.has(humongous_objects))) {
    const std::uint64_t kept = then.get(humongous_objects).value_or(0) -
                               std::min(then.get(humongous_objects), then.get(humongous_objects_reclaimed)).value_or(0);
    if (*objects > kept) regions.humongous_allocations = *objects - kept;
  }
}

// The old regions' growth is not that alone if some were collected, or if young ones became old where they were.
bool G1Sizes::shows_promotion(const LoggedCollection& collection, const LoggedRegions& regions) const {
  if (collection.kind == CollectionKind::mixed || collection.promotion_failed) return false;
  if (!run_.unified) return collection.old.after + run_.header.region_size.value_or(kMiB) >= collection.old.before;
  // From JDK 22 on, a young pause takes regions that the one before it could not empty.
  const LoggedCollection* const last = before(collection);
  const bool may_retry = last != nullptr && last->promotion_failed && run_.version.latest >= 22;
  return !may_retry && regions.figures.get(old_after) >= regions.figures.get(old_before);
}

// As much of eden is taken to have survived as lately.
std::optional<Bytes> G1Sizes::estimate_promotion(const LoggedCollection& collection,
                                                 const LoggedRegions& regions) const {
  Survival all;
  for (const Survival& each : latest_) all = {all.gained + each.gained, all.eden + each.eden};
  if (all.eden == 0) return std::nullopt;
  const double gained = std::clamp(all.gained / all.eden, 0.0, 1.0) * as_number(regions.eden_before);
  const Bytes promoted =
      excess(collection.young.before - regions.eden_before + truncate_to_bytes(gained), collection.young.after);
  // One that failed has filled the free regions, in a mixed pause partly with old objects.
  const Bytes room = excess(collection.heap.capacity, collection.used_before() + collection.young.after) /
                     (collection.kind == CollectionKind::mixed ? 2 : 1);
  return align_down(collection.promotion_failed ? std::min(promoted, room) : promoted, kKiB);
}

void G1Sizes::find_promotion(const LoggedCollection& collection, LoggedRegions& regions) {
  constexpr std::size_t kLatest = 4;
  const G1Figures& figures = regions.figures;
  const Bytes region = run_.header.region_size.value_or(Bytes{});
  // JDK 8 frees humongous objects in young pauses, most often new ones, and does not give them apart.
  const bool hides_reclaiming = !run_.unified && figures.has(reclaiming_time);
  const Bytes reclaimable = hides_reclaiming ? regions.humongous_growth + unreclaimed_ : Bytes{};
  unreclaimed_ = regions.humongous_growth;
  if (reclaimable > Bytes{} && collection.is_completed_young()) {
    const Bytes most = excess(collection.old.after + reclaimable, collection.old.before);
    regions.promoted = std::clamp(estimate_promotion(collection, regions).value_or(most), collection.promoted(), most);
    regions.promoted_is_estimate = true;
    unreclaimed_ = std::min(unreclaimed_, most - *regions.promoted);
  } else if (!shows_promotion(collection, regions)) {
    regions.promoted = estimate_promotion(collection, regions);
    regions.promoted_is_estimate = regions.promoted.has_value();
    return;
  } else if (run_.unified) {
    const Bytes growth = (figures.get(old_after).value_or(0) - figures.get(old_before).value_or(0)) * region;
    const std::optional<Bytes> buffered = figures.get<Bytes>(buffered_old_bytes);
    const std::optional<Bytes> direct = figures.get<Bytes>(direct_old_bytes);
    regions.promoted = buffered && direct ? std::min(*buffered + *direct, growth + region) : growth;
  } else {
    regions.promoted = collection.promoted();
  }
  latest_.push_back(
      {real_difference(*regions.promoted + collection.young.after, collection.young.before - regions.eden_before),
       as_number(regions.eden_before)});
  if (latest_.size() > kLatest) latest_.pop_front();
}

}  // namespace gcsim
