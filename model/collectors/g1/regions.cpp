#include "model/collectors/g1/regions.h"

#include <algorithm>
#include <bit>
#include <iterator>
#include <utility>

#include "model/config/heap_limits.h"

namespace gcsim {

void G1Region::settle_arrivals() {
  // One worker's are in order, unless it has copied an object beside its buffer.
  if (!std::ranges::is_sorted(arrivals, {}, &ObjectInRegion::offset)) {
    std::ranges::stable_sort(arrivals, {}, &ObjectInRegion::offset);
  }
  if (objects.empty()) {
    objects = std::exchange(arrivals, {});
  } else {
    std::ranges::copy(arrivals, std::back_inserter(objects));
    arrivals = {};
  }
}

std::uint64_t G1Region::touch_pages() {
  const Words page = to_words(kPageSize);
  const Address before = std::exchange(touched_top, std::max(touched_top, align_up(space.top, page)));
  return (touched_top - before) / page;
}

G1Regions::G1Regions(Bytes region_size, Bytes max_heap, Bytes initial_heap)
    : shift_(static_cast<unsigned>(std::countr_zero(to_words(region_size).count))) {
  regions_.reserve(max_heap / region_size);
  for (RegionNumber number = 0; number < max_heap / region_size; ++number) {
    const Address bottom = to_words(region_size) * number;
    regions_.push_back({.number = number, .space = Space::of(bottom, to_words(region_size)), .touched_top = bottom});
  }
  commit(initial_heap / region_size);
}

RegionCounts G1Regions::counts() const {
  return {count(RegionKind::eden), count(RegionKind::survivor), count(RegionKind::old),
          count(RegionKind::humongous) + count(RegionKind::humongous_rest)};
}

std::uint64_t G1Regions::longest_free_run() const {
  std::uint64_t longest = 0;
  std::uint64_t run = 0;
  for (const G1Region& region : regions_) {
    run = region.kind == RegionKind::free ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  return longest;
}

std::vector<RegionUse> G1Regions::in_use() const {
  std::vector<RegionUse> uses;
  uses.reserve(committed_ - free());
  for (const G1Region& region : regions_) {
    if (region.kind != RegionKind::free) uses.push_back({region.number, region.kind, region.space.used()});
  }
  return uses;
}

G1Region* G1Regions::take(RegionKind kind) {
  if (free_.empty()) return nullptr;
  G1Region& region =
      regions_[kind == RegionKind::eden || kind == RegionKind::survivor ? *free_.rbegin() : *free_.begin()];
  set_kind(region, kind);
  return &region;
}

std::span<G1Region> G1Regions::take_run(std::uint64_t count, bool may_commit, RegionNumber first) {
  const auto find = [&](bool uncommitted_too) {
    const RegionNumber lowest = uncommitted_too || free_.empty() ? first : std::max(first, *free_.begin());
    return std::search_n(regions_.begin() + lowest, regions_.end(), count, true, [&](const G1Region& region, bool) {
      return region.kind == RegionKind::free && (region.is_committed || uncommitted_too);
    });
  };
  auto found = count <= free() ? find(false) : regions_.end();
  // HotSpot grows the heap only if the whole object would fit what is uncommitted.
  if (found == regions_.end() && may_commit && count <= uncommitted()) found = find(true);
  if (found == regions_.end()) return {};
  const std::span<G1Region> run(found, count);
  for (G1Region& region : run) {
    commit_as(region, &region == run.data() ? RegionKind::humongous : RegionKind::humongous_rest);
  }
  return run;
}

std::span<G1Region> G1Regions::run_of(G1Region& first) {
  const auto begin = regions_.begin() + first.number;
  return {begin, std::find_if(begin + 1, regions_.end(),
                              [](const G1Region& region) { return region.kind != RegionKind::humongous_rest; })};
}

void G1Regions::set_kind(G1Region& region, RegionKind kind) {
  if (region.kind == RegionKind::free) {
    free_.erase(region.number);
  } else {
    --counts_[static_cast<std::size_t>(region.kind)];
  }
  region.kind = kind;
  if (kind == RegionKind::free) {
    free_.insert(region.number);
  } else {
    ++counts_[static_cast<std::size_t>(kind)];
  }
}

void G1Regions::commit_as(G1Region& region, RegionKind kind) {
  if (!region.is_committed) commit(region);
  set_kind(region, kind);
}

void G1Regions::release(G1Region& region) {
  region.touch_pages();
  set_kind(region, RegionKind::free);
  region.space.clear();
  region = {.number = region.number, .is_committed = true, .space = region.space, .touched_top = region.touched_top};
}

void G1Regions::commit(G1Region& region) {
  region.is_committed = true;
  free_.insert(region.number);
  ++committed_;
}

std::uint64_t G1Regions::commit(std::uint64_t count) {
  const std::uint64_t added = std::min(count, uncommitted());
  const std::uint64_t wanted = committed_ + added;
  for (auto region = regions_.begin(); committed_ < wanted; ++region) {
    if (!region->is_committed) commit(*region);
  }
  return added;
}

std::uint64_t G1Regions::uncommit(std::uint64_t count) {
  const std::uint64_t removed = std::min(count, free());
  for (std::uint64_t i = 0; i < removed; ++i) {
    G1Region& region = regions_[free_.extract(std::prev(free_.end())).value()];
    region.is_committed = false;
    region.touched_top = region.space.bottom;
  }
  committed_ -= removed;
  return removed;
}

}  // namespace gcsim
