#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "model/spaces/space.h"

namespace gcsim {

enum class RegionRole : std::uint8_t { eden, old, condemned };

// A heap of equal regions, each of which is free or has a role. An object larger than a region takes a run of them,
// which then counts as one.
class RegionSpace {
 public:
  RegionSpace(Bytes capacity, Bytes region_size);

  // In the role's open region, or else in the lowest free ones that are enough, which become its open region.
  std::optional<Address> allocate(RegionRole role, Words size);
  [[nodiscard]] Words room_in_open_region(RegionRole role) const;

  [[nodiscard]] Bytes used(RegionRole role) const { return to_bytes(totals_[index_of(role)].used); }
  // Of its regions, whether filled or not.
  [[nodiscard]] Bytes size(RegionRole role) const { return to_bytes(totals_[index_of(role)].size); }

  // These close the regions that they change.
  void change_all(RegionRole from, RegionRole to);
  // Of the region in which an object starts.
  void set_role(Address object, RegionRole role) { set_role(regions_[object / region_size_], role); }
  void free_all(RegionRole role);

 private:
  struct Region {
    Space space;                     // The whole run, in its first region. The others have none.
    std::optional<RegionRole> role;  // Likewise.
    bool is_free = true;
  };
  struct Totals {
    Words used;
    Words size;
    Region* open = nullptr;
  };

  static std::size_t index_of(RegionRole role) { return static_cast<std::size_t>(role); }
  Region* take_free(std::size_t count);
  void set_role(Region& region, std::optional<RegionRole> role);

  Words region_size_;
  std::vector<Region> regions_;
  std::array<Totals, 3> totals_{};
};

}  // namespace gcsim
