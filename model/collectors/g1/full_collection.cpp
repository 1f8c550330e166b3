#include "model/collectors/g1/full_collection.h"

#include <algorithm>
#include <iterator>
#include <limits>
#include <utility>
#include <vector>

#include "model/collectors/g1/g1_flags.h"
#include "model/tracing/full_marking.h"

namespace gcsim {
namespace {

// Each worker leaves half a region empty, on average.
unsigned workers_for_full_collection(const G1Heap& heap) {
  const Flags& flags = heap.runtime.flags();
  if (!flags.use_dynamic_number_of_gc_threads) return flags.parallel_gc_threads;
  const G1Regions& regions = heap.regions;
  const std::uint64_t by_waste = 2 * (regions.committed() * kG1HeapWastePercent.value_in(flags) / 100);
  return static_cast<unsigned>(
      std::clamp<std::uint64_t>(std::min(by_waste, regions.committed() - regions.free()), 1, heap.workers));
}

class RegionCompaction {
 public:
  RegionCompaction(G1Heap& heap, unsigned workers) : heap_(heap), costs_(heap.runtime.costs()), shares_(workers) {}

  // Leaves in each region's list the marked objects alone, and frees the dead humongous ones.
  void gather(const Marks& marks) {
    heap_.objects.close_fresh();
    for (const Oop oop : heap_.objects.empty_collection_set()) {
      if (!marks.bits.test(oop)) continue;
      G1Region& region = heap_.region_of(oop);
      region.arrivals.push_back(region.entry(heap_.objects[oop].address(), oop));
    }
    for (G1Region& region : heap_.regions.all()) {
      heap_.untrack(region);
      if (region.kind == RegionKind::free || region.kind == RegionKind::humongous_rest) continue;
      region.touch_pages();
      std::erase_if(region.objects, [&](const ObjectInRegion& each) { return !marks.bits.test(each.oop); });
      region.settle_arrivals();
      if (region.kind == RegionKind::humongous && region.objects.empty()) heap_.free_humongous(region);
    }
  }

  // Deals out the regions that have no more than this of the counted objects. Returns what is dead in the others, which
  // stay as they are.
  Bytes deal(Words most, const Bitmap<Oop>& counted) {
    Words dead;
    std::size_t dealt = 0;
    for (G1Region& region : heap_.regions.all()) {
      if (!region.is_committed || region.is_pinned || region.kind == RegionKind::humongous_rest) continue;
      Words live;
      Words count;
      for (const ObjectInRegion& each : region.objects) {
        const Words size = heap_.objects[each.oop].size();
        live += size;
        if (counted.test(each.oop)) count += size;
      }
      Share& share = shares_[dealt % shares_.size()];
      if (region.kind != RegionKind::humongous && count <= most) {
        share.regions.push_back(&region);
        ++dealt;
        continue;
      }
      share.time += costs_.update_object * region.objects.size();
      if (region.kind == RegionKind::humongous) continue;
      heap_.regions.set_kind(region, RegionKind::old);
      dead += region.garbage = region.space.top - region.space.bottom - live;
    }
    return to_bytes(dead);
  }

  // Each worker slides its own regions. If that frees none, or all room is wanted, one thread then closes the gaps that
  // they have left. Returns the last region that was filled.
  RegionNumber slide_all(bool closes_gaps, Executor& executor) {
    RegionNumber lowest_end = std::numeric_limits<RegionNumber>::max();
    bool has_freed = false;
    for (Share& share : shares_) {
      if (share.regions.empty()) continue;
      const G1Region& last = slide(share.regions, share.time);
      lowest_end = std::min(lowest_end, last.number);
      has_freed = has_freed || &last != share.regions.back();
    }
    executor.run(
        "compact",
        [&](Worker& worker) {
          worker.charge(std::exchange(shares_[worker.index].time, {}));
          return false;
        },
        Stealing::none);

    std::vector<G1Region*> rest;
    for (const Share& share : shares_) {
      std::ranges::copy_if(share.regions, std::back_inserter(rest),
                           [&](const G1Region* each) { return each->number >= lowest_end; });
    }
    if (rest.empty() || (has_freed && !closes_gaps)) return lowest_end;
    std::ranges::sort(rest, {}, &G1Region::number);
    executor.run_once([&](Worker& worker) { lowest_end = slide(rest, worker.time).number; });
    return lowest_end;
  }

  // Each goes to the lowest run of free regions from `first` on, which may overlap its own.
  void move_humongous(RegionNumber first, Worker& worker) {
    for (G1Region& region : heap_.regions.all().subspan(first)) {
      if (region.kind != RegionKind::humongous) continue;
      const Oop oop = region.objects.front().oop;
      Object& object = heap_.objects[oop];
      heap_.free_humongous(region);
      const std::span<G1Region> run = heap_.regions.take_run(heap_.regions.needed_for(object.size()), false, first);
      heap_.fill_run(run, object.size());
      for (G1Region& each : run) each.objects = {{0, oop}};
      if (run.data() != &region) worker.charge(costs_.compact_byte * to_bytes(object.size()).count);
      object.move_to(run.front().space.bottom);
    }
  }

 private:
  struct Share {
    std::vector<G1Region*> regions;
    Picoseconds time;
  };

  // No object crosses a region's end. Returns the last region that it came to.
  const G1Region& slide(const std::vector<G1Region*>& regions, Picoseconds& time) {
    auto to = regions.begin();
    for (G1Region* const from : regions) {
      from->space.clear();
      for (const ObjectInRegion& each : std::exchange(from->objects, {})) {
        Object& object = heap_.objects[each.oop];
        while (object.size() > (*to)->space.room()) ++to;
        const Address address = (*to)->space.allocate(object.size()).value();
        time += costs_.compact_object_parallel;
        if (address != object.address()) time += costs_.compact_byte * to_bytes(object.size()).count;
        object.move_to(address);
        (*to)->objects.push_back((*to)->entry(address, each.oop));
      }
    }
    for (G1Region* const region : regions) {
      region->garbage = {};
      if (!region->space.empty()) {
        heap_.regions.set_kind(*region, RegionKind::old);
        time += heap_.wait_for_pages(*region);
      } else if (region->kind != RegionKind::free) {
        heap_.regions.release(*region);
      }
    }
    return **to;
  }

  G1Heap& heap_;
  const CostTable& costs_;
  std::vector<Share> shares_;
};

}  // namespace

void mark_and_compact_regions(G1Heap& heap, FullRequest request, CollectionRecord& record) {
  Runtime& runtime = heap.runtime;
  const Flags& flags = runtime.flags();
  heap.eden.take_regions();
  heap.survivors.clear();
  heap.kept_old_region = nullptr;
  record.largest_free_block = heap.regions.largest_free_block();

  const unsigned workers = workers_for_full_collection(heap);
  record.regional.value().workers = workers;
  Executor executor(runtime.clock, runtime.costs(), workers, record.workers);
  ReferenceProcessor references(
      runtime, {.discovery_is_mt = workers > 1, .processing_is_mt = flags.parallel_ref_proc_enabled}, workers);
  constexpr MarkingOrder kOrder{RootOrder::pending_first, ArrayMarking::all_later, true};
  const MarkedHeap marked =
      mark_heap(runtime, references, executor, {request.soft, kOrder, runtime.costs().mark_object_parallel}, record);

  RegionCompaction compaction(heap, workers);
  compaction.gather(marked.marks);
  const double kept_share = request.is_maximal ? 1 : 1 - flags.mark_sweep_dead_ratio / 100.0;
  const auto region_words = static_cast<double>(to_words(heap.regions.region_size()).count);
  record.dead_wood =
      compaction.deal({static_cast<std::uint64_t>(kept_share * region_words)},
                      heap.rules.counts_what_references_keep ? marked.marks.bits : marked.before_references);
  const RegionNumber last = compaction.slide_all(request.is_maximal, executor);
  if (request.is_maximal && heap.rules.moves_humongous && last < heap.regions.all().size()) {
    executor.run_once([&](Worker& worker) { compaction.move_humongous(last + 1, worker); });
  }

  heap.objects.end_full_collection(marked.marks.bits);
  heap.tracked_objects.cover(heap.objects.dense_count());
  heap.young_set = heap.new_set();
  heap.cards.clean_all();
  heap.log.clear();
  record_compaction(runtime, marked, record);
}

}  // namespace gcsim
