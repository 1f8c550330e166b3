#include "model/spaces/region_space.h"

namespace gcsim {

RegionSpace::RegionSpace(Bytes capacity, Bytes region_size)
    : region_size_(to_words(region_size)), regions_(capacity / region_size) {}

std::optional<Address> RegionSpace::allocate(RegionRole role, Words size) {
  Totals& totals = totals_[index_of(role)];
  if (size > room_in_open_region(role)) {
    Region* const region = take_free(align_up(size, region_size_) / region_size_);
    if (region == nullptr) return std::nullopt;
    set_role(*region, role);
    // What follows a large object would start in a region that is not the first of its run.
    totals.open = size > region_size_ ? nullptr : region;
    totals.used += size;
    return region->space.allocate(size);
  }
  totals.used += size;
  return totals.open->space.allocate(size);
}

Words RegionSpace::room_in_open_region(RegionRole role) const {
  const Region* const open = totals_[index_of(role)].open;
  return open == nullptr ? Words{} : open->space.room();
}

RegionSpace::Region* RegionSpace::take_free(std::size_t count) {
  const auto first = std::search_n(regions_.begin(), regions_.end(), count, true,
                                   [](const Region& region, bool wanted) { return region.is_free == wanted; });
  if (first == regions_.end()) return nullptr;
  std::for_each_n(first, count, [](Region& region) { region.is_free = false; });
  first->space = Space::of(region_size_ * static_cast<std::size_t>(first - regions_.begin()), region_size_ * count);
  return &*first;
}

void RegionSpace::set_role(Region& region, std::optional<RegionRole> role) {
  if (region.role) {
    Totals& totals = totals_[index_of(*region.role)];
    totals.used -= to_words(region.space.used());
    totals.size -= to_words(region.space.capacity());
    if (totals.open == &region) totals.open = nullptr;
  }
  region.role = role;
  if (!role) return;
  totals_[index_of(*role)].used += to_words(region.space.used());
  totals_[index_of(*role)].size += to_words(region.space.capacity());
}

void RegionSpace::change_all(RegionRole from, RegionRole to) {
  for (Region& region : regions_) {
    if (region.role == from) set_role(region, to);
  }
}

void RegionSpace::free_all(RegionRole role) {
  for (Region& region : regions_) {
    if (region.role != role) continue;
    set_role(region, std::nullopt);
    std::fill_n(&region, to_words(region.space.capacity()) / region_size_, Region{});
  }
}

}  // namespace gcsim
