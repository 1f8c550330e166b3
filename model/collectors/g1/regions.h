#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "model/base/ids.h"
#include "model/collectors/g1/remembered_set.h"
#include "model/events/regional_record.h"
#include "model/spaces/space.h"

namespace gcsim {

struct ObjectInRegion {
  std::uint32_t offset;  // In words, from the region's bottom.
  Oop oop;
};

// Models HeapRegion.
struct G1Region {
  RegionNumber number = 0;
  RegionKind kind = RegionKind::free;
  bool is_committed = false;
  bool is_pinned = false;  // It counts as old, but no collection takes it.
  Space space;
  Address touched_top;  // The operating system has given memory to the pages below it.

  // Unless it is young: those that lie in it, lowest first, dead ones too until a remark finds them dead.
  std::vector<ObjectInRegion> objects{};
  Words garbage{};  // As the last remark, evacuation failure or full collection found it.

  // Null unless it is *tracked*. A set that a cycle is still rebuilding is not complete.
  std::shared_ptr<RememberedSet> remembered{};
  bool set_is_complete = false;
  bool is_retained = false;  // It failed to evacuate, and is to be tried again.

  // In a cycle.
  Address mark_top{};                  // TAMS: what lies above it is newer than the snapshot.
  std::size_t objects_to_rebuild = 0;  // Those that it had at remark.

  // In a pause.
  bool in_collection_set = false;
  bool is_optional = false;       // It joins the collection set if there is time.
  bool may_be_reclaimed = false;  // A humongous array to which no pointer has been found yet.
  Words surviving{};
  std::vector<ObjectInRegion> arrivals{};  // Copied into it or, in the collection set, left in it.

  [[nodiscard]] bool is_young() const { return kind == RegionKind::eden || kind == RegionKind::survivor; }
  [[nodiscard]] bool is_old_or_humongous() const { return kind != RegionKind::free && !is_young(); }
  [[nodiscard]] bool has_failed() const { return in_collection_set && !arrivals.empty(); }
  [[nodiscard]] CardRun cards() const { return {card_of(to_bytes(space.bottom)), card_of(to_bytes(space.end))}; }
  [[nodiscard]] Bytes live() const { return space.used() - to_bytes(garbage); }
  [[nodiscard]] ObjectInRegion entry(Address address, Oop oop) const {
    return {static_cast<std::uint32_t>(excess(address, space.bottom).count), oop};
  }

  [[nodiscard]] Address address_of(ObjectInRegion object) const { return space.bottom + Words{object.offset}; }
  // Between `least` and `most` words, as many as it has.
  std::optional<Space> allocate(Words least, Words most) {
    return space.room() < least ? std::nullopt : space.split_off(std::min(most, space.room()));
  }
  // Unless the rest is too small for a filler object.
  void fill_up(const ObjectLayout& layout) {
    if (space.room() >= layout.smallest_instance()) space.top = space.end;
  }
  // Adds the arrivals to its objects.
  void settle_arrivals();
  // How many pages below its top had not been written to.
  std::uint64_t touch_pages();
};

// All the regions that the heap can have, and which of them are committed and free. Models HeapRegionManager.
class G1Regions {
 public:
  G1Regions(Bytes region_size, Bytes max_heap, Bytes initial_heap);

  [[nodiscard]] std::span<G1Region> all() { return regions_; }
  [[nodiscard]] std::span<const G1Region> all() const { return regions_; }
  [[nodiscard]] G1Region& at(Address address) { return regions_[address.count >> shift_]; }
  [[nodiscard]] const G1Region& at(Address address) const { return regions_[address.count >> shift_]; }
  [[nodiscard]] G1Region& of_card(std::size_t card) { return at(to_words(kCardSize * card)); }
  [[nodiscard]] bool are_together(Address a, Address b) const { return (a.count ^ b.count) >> shift_ == 0; }

  [[nodiscard]] Bytes region_size() const { return to_bytes(Words{std::uint64_t{1} << shift_}); }
  [[nodiscard]] std::uint64_t needed_for(Words size) const {
    return align_up(to_bytes(size), region_size()) / region_size();
  }
  [[nodiscard]] std::uint64_t count(RegionKind kind) const { return counts_[static_cast<std::size_t>(kind)]; }
  [[nodiscard]] RegionCounts counts() const;
  [[nodiscard]] std::uint64_t young() const { return count(RegionKind::eden) + count(RegionKind::survivor); }
  [[nodiscard]] std::uint64_t free() const { return free_.size(); }
  [[nodiscard]] std::uint64_t committed() const { return committed_; }
  [[nodiscard]] std::uint64_t uncommitted() const { return regions_.size() - committed_; }
  [[nodiscard]] std::uint64_t available() const { return free() + uncommitted(); }
  // Rounded up.
  [[nodiscard]] std::uint64_t share_of_committed(std::uint64_t percent) const {
    return (committed_ * percent + 99) / 100;
  }
  [[nodiscard]] Bytes capacity() const { return region_size() * committed_; }
  // Whole regions, however full.
  [[nodiscard]] Bytes old_and_humongous() const { return region_size() * (committed_ - free() - young()); }
  [[nodiscard]] std::uint64_t longest_free_run() const;  // With uncommitted ones.
  [[nodiscard]] Bytes largest_free_block() const { return region_size() * longest_free_run(); }
  [[nodiscard]] std::vector<RegionUse> in_use() const;

  // Young regions are the highest that are free, and the others the lowest. Null if there is none.
  G1Region* take(RegionKind kind);
  // The lowest free regions in a row, from `first` on, which become one humongous object's. It commits more only if it
  // must, and may.
  std::span<G1Region> take_run(std::uint64_t count, bool may_commit, RegionNumber first = 0);
  // The regions of the humongous object that starts in this one.
  [[nodiscard]] std::span<G1Region> run_of(G1Region& first);
  void set_kind(G1Region& region, RegionKind kind);
  // The same, for one that may not be committed yet.
  void commit_as(G1Region& region, RegionKind kind);
  void release(G1Region& region);

  // The lowest that are not committed, and the highest that are free. Each returns how many there were.
  std::uint64_t commit(std::uint64_t count);
  std::uint64_t uncommit(std::uint64_t count);

 private:
  void commit(G1Region& region);

  unsigned shift_;
  std::vector<G1Region> regions_;
  std::set<RegionNumber> free_;
  std::uint64_t committed_ = 0;
  std::array<std::uint64_t, 6> counts_{};  // By kind, but for the free ones.
};

}  // namespace gcsim
