#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "model/collectors/g1/card_log.h"
#include "model/collectors/g1/eden.h"
#include "model/collectors/g1/g1_jdks.h"
#include "model/collectors/g1/regions.h"
#include "model/collectors/g1/snapshot.h"
#include "model/runtime/runtime.h"

namespace gcsim {

// The head of the finalizer list is a static field. Those lie below all that the program has made, so a pause comes to
// it when it scans this card.
inline constexpr std::size_t kStaticsCard = 0;

// G1's regions and barriers. A pointer from an old or humongous region into another that is tracked is always on a card
// that is either in the log, or in that region's remembered set. Models G1CollectedHeap and G1BarrierSet.
class G1Heap final : public Heap {
 public:
  // Finds room in a new eden region, collecting if it must.
  using EdenRefill = std::function<std::optional<Space>(Words)>;

  G1Heap(Runtime& jvm, EdenRefill refill_eden);

  [[nodiscard]] HeapUsage usage() const override;
  [[nodiscard]] Occupancy eden_usage() const override;
  [[nodiscard]] Words largest_tlab() const override;
  std::optional<Space> allocate_tlab(Words least, Words size) override;
  void on_store(const Store& store) override;
  [[nodiscard]] bool marks_from_dead_objects() const override { return snapshot.is_marking(); }
  void on_referent_load(Oop referent) override { snapshot.keep(referent); }
  void on_thread_switch(ThreadId thread) override { log.switch_to(CardLog::owner_of(thread)); }
  void on_thread_exit() override { log.close_running(); }
  void on_finalizer_list_store(Writer writer) override;
  void report_exit() const override;
  [[nodiscard]] std::optional<std::string_view> fault_in(Oop oop, bool reachable) const override;

  [[nodiscard]] Words half_region() const { return to_words(regions.region_size()) / 2; }
  [[nodiscard]] bool is_humongous(Words size) const { return size > half_region(); }
  [[nodiscard]] G1Region& region_of(Oop oop) { return regions.at(objects[oop].address()); }
  [[nodiscard]] Address place_of(Oop holder, std::uint32_t index) const {
    return to_words(objects[holder].place_of(index, runtime.layout()));
  }

  // A reference names its queue, one of the JVM's own objects, in the field after its referent.
  [[nodiscard]] std::size_t card_of_queue_field(Oop reference) const {
    return card_of(objects[reference].place_of(kReferent, runtime.layout()) + runtime.layout().slot);
  }
  [[nodiscard]] bool has_statics_card() const { return regions.all().front().is_old_or_humongous(); }

  [[nodiscard]] CardLog::Owner collector_threads() const {
    return rules.queues_own_cards_last ? CardLog::Owner::last : CardLog::Owner::first;
  }
  // Logs it unless it is dirty already. Without an owner that is for the running thread.
  void dirty_card(std::size_t card, std::optional<CardLog::Owner> owner = {});

  // Null if none is free. A young one is tracked.
  G1Region* take_region(RegionKind kind);
  // These two make a humongous object: its regions, and then its place in them.
  std::optional<Space> allocate_humongous(Words size);
  void add_humongous(Oop oop);
  void fill_run(std::span<G1Region> run, Words size) const;
  // Returns how long a collector waits for the pages below the region's top that it is the first to write to.
  Picoseconds wait_for_pages(G1Region& region) const {
    return runtime.flags().always_pre_touch ? Picoseconds{} : runtime.costs().touch_page * region.touch_pages();
  }
  // Reclaims an old or humongous object, which the caller takes off its region's list.
  void release(Oop oop) {
    tracked_objects.reset(oop);
    objects.release(oop);
  }
  // Its objects are the caller's to release.
  void free_region(G1Region& region);
  void free_humongous(G1Region& first);

  [[nodiscard]] std::shared_ptr<RememberedSet> new_set() const;
  void track(G1Region& region, std::shared_ptr<RememberedSet> set, bool is_complete);
  void untrack(G1Region& region);
  // Of an object outside the collection set, or null. It spares a look at the object's row.
  [[nodiscard]] bool is_tracked(Oop settled) const { return tracked_objects.test(settled); }
  // Adds the pointer's card to its target's set, if that needs it. Returns whether it does.
  bool add_to_set(Oop holder, std::uint32_t index, Oop target);
  void add_statics_to_set();
  // Whether its humongous object has no pointers. A young pause can reclaim no other.
  [[nodiscard]] bool holds_leaf(const G1Region& first) const {
    return objects[first.objects.front().oop].pointer_count == 0;
  }
  // Whether so few cards point at the humongous object that a young pause can afford to look at them.
  [[nodiscard]] bool has_few_cards(const G1Region& first) const;

  // The old and humongous objects that are newer than a cycle's snapshot, or are treated so.
  template <class Visit>
  void for_each_above_mark_top(Visit visit) const {
    for (const G1Region& region : regions.all()) {
      if (region.kind == RegionKind::humongous_rest) continue;
      const std::uint64_t top = (region.mark_top - region.space.bottom).count;
      const auto first = std::ranges::lower_bound(region.objects, top, {}, &ObjectInRegion::offset);
      std::for_each(first, region.objects.end(), [&](const ObjectInRegion& each) { visit(each.oop); });
    }
  }

  Runtime& runtime;
  ObjectStore& objects;
  const G1JdkRules& rules;
  G1Regions regions;
  Eden eden;
  std::vector<G1Region*> survivors;          // Oldest first.
  G1Region* kept_old_region = nullptr;       // The last that was copied into, which the next pause goes on with.
  std::shared_ptr<RememberedSet> young_set;  // Where the young regions share one.

  CardTable cards;
  CardLog log;
  Bitmap<Oop> tracked_objects;
  MarkingSnapshot snapshot;

  std::uint64_t young_target = 1;                 // In regions, of eden and the survivors together.
  std::optional<std::uint64_t> target_for_tlabs;  // While a pause resizes them by the target that it began with.
  unsigned workers;                               // Those that the last pause had.
  std::uint64_t humongous_allocations = 0;
  std::uint64_t humongous_allocations_at_pause = 0;

 private:
  [[nodiscard]] std::optional<std::size_t> card_to_dirty(const Store& store) const;
  void on_store_beside_program(const Store& store);

  EdenRefill refill_eden_;
};

// Calls `visit(index)` for each pointer of an object in `range`, in the order of HotSpot's plain iteration: a
// reference's referent comes after its other fields.
template <class Visit>
void for_each_pointer(const Object& object, PointerRange range, Visit visit) {
  const std::uint32_t first = object.is_reference ? kOlderLink : range.first;
  for (std::uint32_t index = first; index < range.end; ++index) visit(index);
  if (!object.is_reference) return;
  visit(kReferent);
  visit(kNextPending);
}

}  // namespace gcsim
