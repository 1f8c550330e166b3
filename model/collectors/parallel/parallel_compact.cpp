#include "model/collectors/parallel/parallel_compact.h"

#include <algorithm>
#include <span>
#include <vector>

#include "model/collectors/generational/mark_compact.h"
#include "model/time/executor.h"
#include "model/tracing/full_marking.h"

namespace gcsim {
namespace {

std::size_t region_of(Address address) { return to_bytes(address) / kRegionSize; }

std::vector<Bytes> live_by_region(const GenerationalHeap& heap, const Space& old, const Marks& marks) {
  std::vector<Bytes> live(align_up(old.used(), kRegionSize) / kRegionSize);
  for (const Oop oop : heap.old_objects) {
    if (!marks.bits.test(oop)) continue;
    const Object& object = heap.objects[oop];
    for (Address part = object.address(); part < object.end();) {
      const std::size_t region = region_of(part);
      const Address part_end = std::min(object.end(), to_words(kRegionSize * (region + 1)));
      live[region] += to_bytes(part_end - part);
      part = part_end;
    }
  }
  return live;
}

// Whether a block starts in the last word below `end`: a dead object, or the filler after one.
bool dead_block_starts_in_last_word(const GenerationalHeap& heap, const Marks& marks, Address end) {
  return end > Address{} && std::ranges::any_of(heap.old_objects, [&, last = end - Words{1}](Oop oop) {
           return !marks.bits.test(oop) && (heap.objects[oop].address() == last || heap.objects[oop].end() == last);
         });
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
  Compaction(GenerationalHeap& heap, Space& old, const CostTable& costs, ParallelCompaction kind)
      : heap_(heap),
        old_(old),
        costs_(costs),
        by_objects_(kind == ParallelCompaction::by_objects),
        first_young_region_(region_of(old.end)),
        tasks_(first_young_region_ + region_of(std::max(heap.from.end, heap.to.end) - heap.young_bottom)),
        destination_(&old) {}

  // Returns the dead space that stays. A filler plugs that at the prefix's end, and juts out if it has only one word.
  Bytes compact_old(Address prefix_end, bool filler_starts_in_last_word) {
    const std::span<const Oop> placed_objects = heap_.old_objects;
    std::size_t staying = 0;
    Address end;
    Words live;
    for (; staying < placed_objects.size() && heap_.objects[placed_objects[staying]].address() < prefix_end;
         ++staying) {
      const Object& object = heap_.objects[placed_objects[staying]];
      tasks_.add(region_of(object.address()), region_of(object.address()), costs_.update_object);
      live += object.size();
      end = object.end();
    }
    const Address filler = filler_starts_in_last_word ? prefix_end - Words{1} : end;
    old_.top = end < prefix_end ? std::max(prefix_end, filler + heap_.layout.smallest_instance()) : end;
    const Bytes dead = to_bytes(old_.top - live);
    for (const Oop oop : placed_objects.subspan(staying)) move(heap_.objects[oop]);
    return dead;
  }

  // Up to JDK 21, the objects that start in one region go together. Once they do not fit, they and all later ones slide
  // down their own space, and the spaces after it are emptied into that.
  void compact_young(Space& space, std::span<const PlacedObject> placed_objects) {
    space.clear();
    while (!placed_objects.empty()) {
      const std::size_t region = region_of(placed_objects.front().address);
      const std::size_t most = by_objects_ ? 1 : placed_objects.size();
      std::size_t count = 0;
      Words size;
      for (; count < most && region_of(placed_objects[count].address) == region; ++count) {
        size += heap_.objects[placed_objects[count].oop].size();
      }
      if (size > destination_->room()) destination_ = &space;
      for (const PlacedObject& placed : placed_objects.first(count)) move_young(placed.oop);
      placed_objects = placed_objects.subspan(count);
    }
  }

  RegionTasks& tasks() { return tasks_; }

 private:
  void move_young(Oop oop) {
    move(heap_.objects[oop]);
    if (destination_ == &old_) heap_.make_old(oop);
  }

  // Tasks are numbered through the old generation's committed regions, and then through the young one's.
  [[nodiscard]] std::size_t task_at(Address address) const {
    return address < heap_.young_bottom ? region_of(address)
                                        : first_young_region_ + region_of(address - heap_.young_bottom);
  }

  void move(Object& object) {
    const Address address = destination_->top;
    destination_->top += object.size();
    tasks_.add(task_at(object.address()), task_at(address),
               costs_.compact_object_parallel + costs_.compact_byte * to_bytes(object.size()).count);
    if (by_objects_ && address != object.address()) object.age = 0;  // Its header held where it was to go.
    object.move_to(address);
  }

  GenerationalHeap& heap_;
  Space& old_;
  const CostTable& costs_;
  bool by_objects_;
  std::size_t first_young_region_;
  RegionTasks tasks_;
  Space* destination_;
};

}  // namespace

void PSParallelCompact::collect(const Request& request, CollectionRecord& record) {
  const CostTable& costs = runtime_.costs();
  heap_.note_touched_pages();
  if (runtime_.full_collections == 1)
    runtime_.clock.run_collector(costs.first_full_class * runtime_.classes, request.workers);
  Executor executor(runtime_.clock, costs, request.workers, record.workers);
  const MarkedHeap marked =
      mark_heap(runtime_, references_, executor,
                {request.soft, runtime_.jdk().marking.parallel_old, costs.mark_object_parallel}, record);

  const Address prefix_end = choose_prefix_end(request, marked.marks, record.marked);
  // JDK 25 starts the filler at the last dead block, and the others where the dead space begins.
  const ParallelCompaction kind = runtime_.jdk().parallel.compaction;
  const bool filler_starts_in_last_word =
      kind == ParallelCompaction::by_objects && dead_block_starts_in_last_word(heap_, marked.marks, prefix_end);
  const YoungSurvivors survivors = gather_survivors(heap_, marked.marks, record);
  Compaction compaction(heap_, old_, costs, kind);
  record.dead_wood = compaction.compact_old(prefix_end, filler_starts_in_last_word);
  compaction.compact_young(heap_.eden, survivors.eden);
  compaction.compact_young(heap_.from, survivors.from);
  compaction.compact_young(heap_.to, survivors.to);
  compaction.tasks().run(executor);
  heap_.pay_for_touched_pages(old_.top, record.workers);

  runtime_.objects.end_full_collection(marked.marks.bits);
  heap_.reset_cards(old_.top);
  heap_.forget_dead_in_eden();
  Executor calling_thread(runtime_.clock, costs, Executor::kNoWorkers, record.workers);
  references_.enqueue(calling_thread);
  record_compaction(runtime_, marked, record);
}

Address PSParallelCompact::choose_prefix_end(const Request& request, const Marks& marks, Bytes heap_live) {
  const bool by_regions = runtime_.jdk().parallel.compaction == ParallelCompaction::by_regions;
  const std::vector<Bytes> live = live_by_region(heap_, old_, marks);
  if (by_regions && std::ranges::all_of(live, [](Bytes each) { return each == Bytes{}; })) return {};
  const RegionSummary summary{.live = live, .used = old_.used(), .capacity = old_.capacity()};
  const bool asked_for = request.maximum_compaction || heap_live > old_.capacity() ||
                         (!by_regions && prefix_wasting(0, summary) == summary.used / kRegionSize);
  const bool maximum = schedule_.decide(runtime_.full_collections, asked_for, runtime_.config);
  const Flags& flags = runtime_.flags();
  if (by_regions) return to_words(kRegionSize * (maximum ? solid_prefix(summary) : dense_prefix(summary, flags)));
  return to_words(kRegionSize * prefix_wasting(maximum ? 0 : flags.mark_sweep_dead_ratio, summary));
}

}  // namespace gcsim
