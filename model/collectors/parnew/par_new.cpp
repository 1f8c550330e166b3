#include "model/collectors/parnew/par_new.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "model/collectors/generational/scavenge.h"
#include "model/collectors/parnew/par_new_roots.h"
#include "model/spaces/plab.h"
#include "model/time/executor.h"
#include "model/time/worker_count.h"
#include "model/tracing/cheney_scan.h"

namespace gcsim {
namespace {

// While it scans roots, a worker leaves this many entries in its queue for each worker there is.
constexpr std::size_t kEntriesLeftPerWorker = 10;
constexpr std::size_t kOverflowRefill = 20;
// How far ahead the host is asked for the objects that roots point at.
constexpr std::size_t kRootsAhead = 16;

// A queue entry is a copied object and the slot from which it is still to be scanned, or one of these.
constexpr std::uint32_t kScanWhole = std::numeric_limits<std::uint32_t>::max();
constexpr std::uint32_t kNothingToScan = kScanWhole - 1;

// One collection. An object is copied when a pointer to it is scanned, and scanned when it is popped from a worker's
// queue, last in first out. Once the workers have retired their buffers, one thread does what is left, by a Cheney
// scan. Models ParNewGeneration::collect and ParScanThreadState.
class ParNewScavenge final : public Scavenge, private Tracer {
 public:
  ParNewScavenge(Runtime& jvm, GenerationalHeap& generations, CollectionRecord& collection, OldGeneration& old,
                 PromotionBuffers& buffers, ReferenceProcessor& references, unsigned tenuring_threshold,
                 unsigned workers, Words plab_size)
      : Scavenge(jvm, generations, collection, old.promotion_cost()),
        old_(old),
        buffers_(buffers),
        processor_(references),
        threshold_(tenuring_threshold),
        array_chunk_(jvm.flags().par_gc_array_scan_chunk),
        entries_left_(kEntriesLeftPerWorker * jvm.flags().parallel_gc_threads),
        gives_up_promoting_(buffers.gives_up_on_failure()),
        roots_(*this, old.usage(), workers),
        states_(workers, {.plab_size = plab_size}) {}

  PlabUsage collect() {
    Executor executor(runtime.clock, costs, static_cast<unsigned>(states_.size()), record.workers);
    record.references = processor_.discover_and_process(SoftReferences::by_policy, *this, executor, [&] {
      executor.run("scavenge", [this](Worker& worker) { return work(worker); });
      if (!processor_.settings.processing_is_mt) set_single_threaded_mode();
    });
    dirty_cards_of_late_promotions();
    processor_.enqueue(executor);
    finish_and_flip();
    return usage_;
  }

 private:
  [[nodiscard]] bool is_alive(Oop object) const override { return is_live(object); }
  [[nodiscard]] Bytes traced() const override { return live_bytes(); }

  void keep_alive(Worker& worker, Oop holder, std::uint32_t index) override {
    // Unlike DefNew's, reference processing here dirties the referent's card even if the referent is old by now.
    const Object& object = objects[holder];
    if (object.discovered && !objects.in_collection_set(holder)) heap.cards.dirty(heap.card_of_pointer(object, index));
    if (alone_) return alone_->keep_alive(worker, holder, index);
    scan_slots(worker, holder, {index, index + 1});
  }

  bool step(Worker& worker) override { return alone_ ? alone_->step(worker) : trim_to(worker, 0); }

  void set_single_threaded_mode() override {
    if (alone_) return;
    const bool counts_reserve = runtime.jdk().cms.par_new_sizes_plabs_together;
    for (const State& state : states_) usage_.unused += counts_reserve ? state.plab.waste() : state.plab.room();
    buffers_.retire_buffers();
    alone_.emplace(*this, heap.to, old_, processor_, threshold_);
    first_promoted_late_ = heap.old_objects.size();
  }

  using Root = ParNewRoots::Root;

  struct State {
    Words plab_size;
    Plab plab{};
    bool to_space_full = false;
    bool scans_roots = true;
    std::span<const Root> roots{};  // What is left of those that it gathered last.
  };

  // In what is promoted once the workers have stopped, each pointer that was young dirties its card, even if its target
  // has been promoted too. Models ScanClosureWithParBarrier.
  void dirty_cards_of_late_promotions() {
    for (const Oop oop : std::span<const Oop>(heap.old_objects).subspan(first_promoted_late_)) {
      const Object& object = objects[oop];
      const std::span<Oop> pointers = objects.pointers(oop);
      // An inactive reference points at itself, with its `next` field and any links that it has.
      const bool inactive = object.is_reference && object.inactive;
      if (inactive) heap.cards.dirty(card_of(object.place_of(kNextPending, heap.layout) - heap.layout.slot));
      for (std::uint32_t index = 0; index < pointers.size(); ++index) {
        if (is_forwarded(pointers[index]) || (inactive && index >= kOlderLink)) {
          heap.cards.dirty(heap.card_of_pointer(object, index));
        }
      }
    }
  }

  bool work(Worker& worker) {
    State& state = states_[worker.index];
    if (!state.scans_roots) return trim_to(worker, 0);
    if (trim_to(worker, entries_left_)) return true;
    if (!state.roots.empty()) {
      visit_next_root(worker, state.roots);
    } else if (roots_.has_more_for(worker)) {
      state.roots = roots_.gather(worker);
      for (const Root& root : state.roots.first(std::min(kRootsAhead, state.roots.size())))
        objects.prefetch(*root.pointer);
    } else {
      state.scans_roots = false;
    }
    return true;
  }

  void visit_next_root(Worker& worker, std::span<const Root>& gathered) {
    if (gathered.size() > kRootsAhead) objects.prefetch(*gathered[kRootsAhead].pointer);
    if (gathered.size() > kRootsAhead / 2) prefetch_first_target(*gathered[kRootsAhead / 2].pointer);
    const Root root = gathered.front();
    gathered = gathered.subspan(1);
    const bool is_old = root.holder != Oop::null;
    if (root.index == ParNewRoots::kDiscoveryOnly) {
      discover(worker, root.holder);
    } else if (is_old && root.index == kReferent && objects[root.holder].is_reference) {
      scan_referent(worker, root.holder);
    } else if (objects.in_collection_set(*root.pointer) && visit_young(worker, *root.pointer) && is_old) {
      heap.remember(root.holder, root.index);
    }
  }

  [[gnu::always_inline]] void prefetch_first_target(Oop oop) const {
    const Object& object = objects[oop];
    objects.prefetch(object.pointer_count <= Object::kInlinePointers ? object.inline_pointers.front() : Oop::null);
  }

  // One step towards a queue of at most `size` entries, and no overflow. False if it is there.
  bool trim_to(Worker& worker, std::size_t size) {
    WorkQueue& queue = worker.queue;
    if (queue.size() > size) {
      const WorkItem item = queue.pop();
      if (item.index != kNothingToScan) scan_copy(worker, item);
      return true;
    }
    if (!queue.has_overflow()) return false;
    for (std::size_t i = 0; i < kOverflowRefill && queue.has_overflow(); ++i) queue.push(queue.pop_overflow());
    return true;
  }

  void scan_copy(Worker& worker, WorkItem item) {
    const Object& object = objects[item.object];
    if (object.is_reference) {
      scan_slots(worker, item.object, {kOlderLink, object.pointer_count});
      scan_referent(worker, item.object);
      return scan_slots(worker, item.object, {kNextPending, kNextPending + 1});
    }
    if (item.index == kScanWhole || object.is_instance)
      return scan_slots(worker, item.object, {0, object.pointer_count});

    std::uint32_t end = object.pointer_count;
    if (object.array_length(heap.layout) - item.index > 2 * std::uint64_t{array_chunk_}) {
      worker.charge(costs.array_chunk);
      worker.queue.push({item.object, item.index + array_chunk_});
      end = std::min(end, item.index + array_chunk_);
    }
    scan_slots(worker, item.object, {item.index, end});
  }

  bool discover(Worker& worker, Oop reference) {
    const Oop referent = objects[reference].referent();
    return referent != Oop::null && !is_forwarded(referent) && processor_.discover(reference, worker);
  }

  void scan_referent(Worker& worker, Oop reference) {
    if (!discover(worker, reference)) scan_slots(worker, reference, {kReferent, kReferent + 1});
  }

  void scan_slots(Worker& worker, Oop holder, PointerRange range) {
    const std::span<Oop> pointers = objects.pointers(holder);
    for (std::uint32_t index = range.first; index < range.end; ++index) {
      if (objects.in_collection_set(pointers[index]) && visit_young(worker, pointers[index]) &&
          !objects.in_collection_set(holder)) {
        heap.remember(holder, index);
      }
    }
  }

  // Returns whether the object is still young.
  bool visit_young(Worker& worker, Oop& pointer) {
    const Oop oop = objects.settle(pointer);
    if (!is_forwarded(oop)) copy(worker, oop);
    return objects.in_collection_set(oop);
  }

  void copy(Worker& worker, Oop oop) {
    const Object& object = objects[oop];
    const bool aged = object.age >= threshold_;
    prefetch_first_target(oop);
    WorkItem item{oop, object.pointer_count == 0 ? kNothingToScan : 0};
    if (const auto address = aged ? std::nullopt : allocate_in_to_space(states_[worker.index], object.size())) {
      survive(worker, oop, *address);
    } else if (const auto old_address =
                   gives_up_promoting_ && failed() ? std::nullopt : buffers_.promote_for(worker.index, object.size())) {
      promote(worker, oop, *old_address, aged);
    } else {
      fail_to_evacuate(worker, oop);
      item.index = kScanWhole;
    }
    worker.queue.push(item);
  }

  std::optional<Address> allocate_in_to_space(State& state, Words size) {
    if (const std::optional<Address> address = state.plab.allocate(size)) return address;
    return state.to_space_full ? std::nullopt : allocate_past_plab(state, size);
  }

  // Only an object that is small beside the buffer is worth giving that up for.
  std::optional<Address> allocate_past_plab(State& state, Words size) {
    if (size * 100 >= state.plab_size * runtime.flags().parallel_gc_buffer_waste_pct) return heap.to.allocate(size);
    usage_.wasted += std::exchange(state.plab, {}).waste();
    if (heap.to.room() < state.plab_size) {
      state.to_space_full = heap.to.room() < min_plab_size(runtime.config);
      if (state.to_space_full) return std::nullopt;
      state.plab_size = heap.to.room();
    }
    state.plab = Plab(*heap.to.allocate(state.plab_size), state.plab_size, heap.layout.smallest_array());
    usage_.allocated += state.plab_size;
    return state.plab.allocate(size);
  }

  OldGeneration& old_;
  PromotionBuffers& buffers_;
  ReferenceProcessor& processor_;
  unsigned threshold_;
  std::uint32_t array_chunk_;
  std::size_t entries_left_;
  bool gives_up_promoting_;
  ParNewRoots roots_;
  std::vector<State> states_;
  PlabUsage usage_;
  std::optional<CheneyScan> alone_;      // Once the workers have stopped.
  std::size_t first_promoted_late_ = 0;  // In `GenerationalHeap::old_objects`.
};

// With a list for each worker.
ReferenceProcessor processor_for_par_new(Runtime& runtime) {
  const Flags& flags = runtime.flags();
  const bool many = flags.parallel_gc_threads > 1;
  return {runtime,
          {.span = Span::young, .discovery_is_mt = many, .processing_is_mt = many && flags.parallel_ref_proc_enabled},
          flags.parallel_gc_threads};
}

}  // namespace

ParNew::ParNew(Runtime& runtime, GenerationalHeap& heap, OldGeneration& old, PromotionBuffers& buffers)
    : runtime_(runtime),
      heap_(heap),
      old_(old),
      buffers_(buffers),
      references_(processor_for_par_new(runtime)),
      workers_(runtime.config.worker_count_is_dynamic ? 1 : runtime.flags().parallel_gc_threads),
      plab_stats_(runtime.config) {}

std::optional<Bytes> ParNew::scavenge(CollectionRecord& record, unsigned tenuring_threshold) {
  workers_ = active_workers(runtime_.config, workers_, runtime_.threads.count(), heap_.usage().whole().capacity);
  ParNewScavenge young(runtime_, heap_, record, old_, buffers_, references_, tenuring_threshold, workers_,
                       plab_stats_.desired_size(workers_));
  plab_stats_.adjust(young.collect(), workers_);
  return young.first_failure();
}

}  // namespace gcsim
