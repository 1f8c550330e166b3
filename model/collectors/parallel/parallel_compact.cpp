#include "model/collectors/parallel/parallel_compact.h"

#include <algorithm>
#include <span>
#include <vector>

#include "model/collectors/generational/mark_compact.h"
#include "model/time/executor.h"
#include "model/tracing/pause.h"
#include "model/tracing/root_marking.h"

namespace gcsim {
namespace {

std::size_t region_of(Address address) { return to_bytes(address) / kRegionSize; }

std::vector<Bytes> live_by_region(const Heap& heap, const Space& old) {
  std::vector<Bytes> live(align_up(old.used(), kRegionSize) / kRegionSize);
  for (const Ref ref : heap.old_objects) {
    const Object& object = heap.objects[ref];
    for (Address part = object.address(); part < object.end();) {
      const std::size_t region = region_of(part);
      const Address part_end = std::min(object.end(), to_words(kRegionSize * (region + 1)));
      live[region] += to_bytes(part_end - part);
      part = part_end;
    }
  }
  return live;
}

// What the workers do to carry out a compaction. A task fills one region, and has to wait until the region's own
// objects have left it. So a heap that slides down by less than a region is compacted one region at a time.
class RegionTasks {
 public:
  explicit RegionTasks(std::size_t regions) : regions_(regions) {}

  void add(std::size_t source, std::size_t destination, Picoseconds cost) {
    Region& filled = regions_[destination];
    filled.cost += cost;
    if (source == destination || (!filled.sources.empty() && filled.sources.back() == source)) return;
    filled.sources.push_back(source);
    ++regions_[source].awaited;
  }

  void run(Executor& executor) {
    std::vector<std::size_t> unclaimed;
    for (std::size_t region = regions_.size(); region-- > 0;) {
      if (regions_[region].is_ready()) unclaimed.push_back(region);
    }
    executor.run("compact", [&](Worker& worker) {
      if (!worker.queue.empty()) {
        fill(worker, worker.queue.pop_newest().index);
      } else if (!unclaimed.empty()) {
        fill(worker, unclaimed.back());
        unclaimed.pop_back();
      } else {
        return false;
      }
      return true;
    });
  }

 private:
  struct Region {
    Picoseconds cost;
    std::vector<std::size_t> sources;
    unsigned awaited = 0;  // The regions that have yet to take objects from it.

    [[nodiscard]] bool is_ready() const { return awaited == 0 && (cost > Picoseconds{} || !sources.empty()); }
  };

  void fill(Worker& worker, std::size_t region) {
    worker.charge(regions_[region].cost);
    for (const std::size_t source : regions_[region].sources) {
      --regions_[source].awaited;
      if (regions_[source].is_ready()) worker.queue.push({.index = static_cast<std::uint32_t>(source)});
    }
  }

  std::vector<Region> regions_;
};

// Gives each live object its new address. Models summary_phase.
class Compaction {
 public:
  Compaction(Heap& heap, Space& old, const CostTable& costs)
      : heap_(heap),
        old_(old),
        costs_(costs),
        first_young_region_(region_of(old.end)),
        tasks_(first_young_region_ + region_of(std::max(heap.from.end, heap.to.end))),
        destination_(&old) {}

  // Returns the dead space that stays.
  Bytes compact_old(Address prefix_end) {
    const std::span<const Ref> residents = heap_.old_objects;
    std::size_t staying = 0;
    Address end;
    Words live;
    for (; staying < residents.size() && heap_.objects[residents[staying]].address() < prefix_end; ++staying) {
      const Object& object = heap_.objects[residents[staying]];
      tasks_.add(region_of(object.address()), region_of(object.address()), costs_.update_object);
      live += object.size();
      end = object.end();
    }
    // A filler plugs the dead space at the prefix's end, and juts out if that is too small for one.
    old_.top = end < prefix_end ? std::max(prefix_end, end + kSmallestObject) : end;
    const Bytes dead = to_bytes(old_.top - live);
    for (const Ref ref : residents.subspan(staying)) move(heap_.objects[ref], 0);
    return dead;
  }

  // The objects that start in one region go together. Once they do not fit, they and all later ones slide down their
  // own space, and the spaces after it are emptied into that.
  void compact_young(Space& space, std::span<const Resident> residents) {
    space.clear();
    while (!residents.empty()) {
      const std::size_t region = region_of(residents.front().address);
      std::size_t count = 0;
      Words size;
      for (; count < residents.size() && region_of(residents[count].address) == region; ++count) {
        size += heap_.objects[residents[count].ref].size();
      }
      if (size > destination_->room()) destination_ = &space;
      for (const Resident& resident : residents.first(count)) move_young(resident.ref);
      residents = residents.subspan(count);
    }
  }

  RegionTasks& tasks() { return tasks_; }

 private:
  void move_young(Ref ref) {
    move(heap_.objects[ref], first_young_region_);
    if (destination_ != &old_) return;
    heap_.objects.make_old(ref);
    heap_.old_objects.push_back(ref);
  }

  // Regions are numbered through the old generation and then through the young one.
  void move(Object& object, std::size_t first_source_region) {
    const Address address = destination_->top;
    destination_->top += object.size();
    tasks_.add(first_source_region + region_of(object.address()),
               (destination_ == &old_ ? 0 : first_young_region_) + region_of(address),
               costs_.compact_object_parallel + costs_.compact_byte * to_bytes(object.size()).count);
    object.move_to(address);
  }

  Heap& heap_;
  Space& old_;
  const CostTable& costs_;
  std::size_t first_young_region_;
  RegionTasks tasks_;
  Space* destination_;
};

}  // namespace

void PSParallelCompact::collect(Runtime& runtime, ReferenceProcessor& references, const Request& request, Space& old,
                                CollectionRecord& record) {
  Heap& heap = runtime.heap;
  const CostTable& costs = runtime.costs();
  Executor executor(runtime.clock, costs, request.workers, record.workers);
  runtime.clock.run_collector(costs.full_pause);

  references.setup_policy(runtime, request.soft);
  references.enable_discovery();
  references.set_active_lists(request.workers);
  Marker marker(runtime, references, {costs.mark_object_parallel, costs.mark_byte});
  executor.run("mark", RootMarking(runtime, marker, runtime.config.jdk.parallel_old_root_order));
  record.references = references.process(runtime, marker, executor);
  record.marked = marker.traced();

  const YoungSurvivors survivors = gather_survivors(heap);
  const Address prefix_end = choose_prefix_end(runtime, request, old, record.marked);
  Compaction compaction(heap, old, costs);
  record.dead_wood = compaction.compact_old(prefix_end);
  compaction.compact_young(heap.eden, survivors.eden);
  compaction.compact_young(heap.from, survivors.from);
  compaction.compact_young(heap.to, survivors.to);
  compaction.tasks().run(executor);

  heap.objects.end_full_collection();
  heap.reset_cards(old.top);
  Executor calling_thread(runtime.clock, costs, 0, record.workers);
  references.enqueue(runtime, calling_thread);
  record_compaction(runtime, marker.met_soft_reference(), record);
}

Address PSParallelCompact::choose_prefix_end(const Runtime& runtime, const Request& request, const Space& old,
                                             Bytes heap_live) {
  if (runtime.heap.old_objects.empty()) return {};
  const std::vector<Bytes> live = live_by_region(runtime.heap, old);
  const RegionSummary summary{.live = live, .used = old.used(), .capacity = old.capacity()};
  const bool maximum =
      schedule_.decide(request.number, request.maximum_compaction || heap_live > old.capacity(), runtime.config);
  return to_words(kRegionSize * (maximum ? solid_prefix(summary) : dense_prefix(summary, runtime.flags())));
}

}  // namespace gcsim
