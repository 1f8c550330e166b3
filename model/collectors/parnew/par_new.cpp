#include "model/collectors/parnew/par_new.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "model/collectors/parnew/par_new_roots.h"
#include "model/collectors/serial/def_new.h"
#include "model/spaces/plab.h"
#include "model/time/executor.h"
#include "model/time/worker_count.h"

namespace gcsim {
namespace {

// While it scans roots, a worker leaves this many entries in its queue for each worker there is.
constexpr std::size_t kEntriesLeftPerWorker = 10;
constexpr std::size_t kOverflowRefill = 20;
// How far ahead the host is asked for the objects that roots point at.
constexpr std::size_t kRootsAhead = 16;
constexpr Bytes kNextField{20};

// A queue entry is a copied object and the slot from which it is still to be scanned, or one of these.
constexpr std::uint32_t kScanWhole = std::numeric_limits<std::uint32_t>::max();
constexpr std::uint32_t kNothingToScan = kScanWhole - 1;

// One collection. An object is copied when a pointer to it is scanned, and scanned when it is popped from a worker's
// queue, last in first out. Once the workers have retired their buffers, what is left is done as DefNew would.
// Models ParNewGeneration::collect and ParScanThreadState.
class ParNewScavenge final : public DefNewScavenge {
 public:
  ParNewScavenge(Runtime& jvm, CollectionRecord& collection, OldGeneration& old, PromotionBuffers& buffers,
                 ReferenceProcessor& references, unsigned tenuring_threshold, unsigned workers, Words plab_size)
      : DefNewScavenge(jvm, collection, old, references, tenuring_threshold),
        buffers_(buffers),
        processor_(references),
        threshold_(tenuring_threshold),
        array_chunk_(jvm.flags().par_gc_array_scan_chunk),
        entries_left_(kEntriesLeftPerWorker * jvm.flags().parallel_gc_threads),
        gives_up_promoting_(jvm.flags().use_conc_mark_sweep_gc && jvm.config.jdk.par_new_stops_promoting_on_failure),
        roots_(jvm, held, remembered, old.usage(), workers),
        states_(workers, {.plab_size = plab_size}) {}

  PlabUsage collect() {
    Executor executor(runtime.clock, costs, static_cast<unsigned>(states_.size()), record.workers);
    processor_.setup_policy(runtime, SoftReferences::by_policy);
    processor_.set_active_lists(executor.worker_count());
    processor_.enable_discovery();

    executor.run("scavenge", [this](Worker& worker) { return work(worker); });

    if (!processor_.settings.processing_is_mt) set_single_threaded_mode();
    record.references = processor_.process(runtime, *this, executor);
    dirty_cards_of_late_promotions();
    processor_.enqueue(runtime, executor);
    record.copies.survivor_buffer_waste = heap.to.used() - record.copies.copied;
    finish();
    return usage_;
  }

  void keep_alive(Worker& worker, Ref holder, std::uint32_t index) override {
    // Unlike DefNew's, reference processing here dirties the referent's card even if the referent is old by now.
    const Object& object = objects[holder];
    if (object.discovered && !objects.is_young(holder)) heap.cards.dirty(card_of(object.place_of(index)));
    if (single_threaded_) return DefNewScavenge::keep_alive(worker, holder, index);
    scan_slots(worker, holder, {index, index + 1});
  }

  bool step(Worker& worker) override { return single_threaded_ ? DefNewScavenge::step(worker) : trim_to(worker, 0); }

  void set_single_threaded_mode() override {
    if (std::exchange(single_threaded_, true)) return;
    for (const State& state : states_) usage_.unused += state.plab.room();
    buffers_.retire_buffers();
    skip_copies_so_far();
    first_promoted_late_ = heap.old_objects.size();
  }

 private:
  using Root = ParNewRoots::Root;

  struct State {
    Words plab_size;
    CopyBuffer plab{};
    bool to_space_full = false;
    bool scans_roots = true;
    std::span<const Root> roots{};  // What is left of those that it gathered last.
  };

  // In what is promoted once the workers have stopped, each pointer that was young dirties its card, even if its target
  // has been promoted too. Models ScanClosureWithParBarrier.
  void dirty_cards_of_late_promotions() {
    for (const Ref ref : std::span<const Ref>(heap.old_objects).subspan(first_promoted_late_)) {
      const Object& object = objects[ref];
      const std::span<Ref> pointers = objects.pointers(ref);
      // An inactive reference points at itself, with its `next` field and any links that it has.
      const bool inactive = object.is_reference && object.inactive;
      if (inactive) heap.cards.dirty(card_of(to_bytes(object.address()) + kNextField));
      for (std::uint32_t index = 0; index < pointers.size(); ++index) {
        if (is_forwarded(pointers[index]) || (inactive && index >= kOlderLink)) {
          heap.cards.dirty(card_of(object.place_of(index)));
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

  void visit_next_root(Worker& worker, std::span<const Root>& roots) {
    if (roots.size() > kRootsAhead) objects.prefetch(*roots[kRootsAhead].pointer);
    if (roots.size() > kRootsAhead / 2) prefetch_first_target(*roots[kRootsAhead / 2].pointer);
    const Root root = roots.front();
    roots = roots.subspan(1);
    const bool is_old = root.holder != Ref::null;
    if (root.index == ParNewRoots::kDiscoveryOnly) {
      discover(worker, root.holder);
    } else if (is_old && root.index == kReferent && objects[root.holder].is_reference) {
      scan_referent(worker, root.holder);
    } else if (objects.is_young(*root.pointer) && visit_young(worker, *root.pointer) && is_old) {
      heap.remember(root.holder, root.index);
    }
  }

  [[gnu::always_inline]] void prefetch_first_target(Ref ref) const {
    const Object& object = objects[ref];
    objects.prefetch(object.pointer_count <= Object::kInlinePointers ? object.inline_pointers.front() : Ref::null);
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
      return scan_referent(worker, item.object);
    }
    if (item.index == kScanWhole) return scan_slots(worker, item.object, {0, object.pointer_count});

    // An array fills its size, however few of its slots the trace uses.
    const std::uint64_t length = (to_bytes(object.size()) - kObjectHeaderSize) / kSlotSize;
    std::uint32_t end = object.pointer_count;
    if (length - item.index > 2 * std::uint64_t{array_chunk_}) {
      worker.charge(costs.array_chunk);
      worker.queue.push({item.object, item.index + array_chunk_});
      end = std::min(end, item.index + array_chunk_);
    }
    scan_slots(worker, item.object, {item.index, end});
  }

  bool discover(Worker& worker, Ref reference) {
    const Ref referent = objects[reference].referent();
    return referent != Ref::null && !is_forwarded(referent) && processor_.discover(runtime, reference, worker);
  }

  void scan_referent(Worker& worker, Ref reference) {
    if (!discover(worker, reference)) scan_slots(worker, reference, {kReferent, kReferent + 1});
  }

  void scan_slots(Worker& worker, Ref holder, PointerRange range) {
    const std::span<Ref> pointers = objects.pointers(holder);
    for (std::uint32_t index = range.first; index < range.end; ++index) {
      if (objects.is_young(pointers[index]) && visit_young(worker, pointers[index]) && !objects.is_young(holder)) {
        heap.remember(holder, index);
      }
    }
  }

  // Returns whether the object is still young.
  bool visit_young(Worker& worker, Ref& pointer) {
    const Ref ref = objects.settle(pointer);
    if (!is_forwarded(ref)) copy(worker, ref);
    return objects.is_young(ref);
  }

  void copy(Worker& worker, Ref ref) {
    const Object& object = objects[ref];
    const bool aged = object.age >= threshold_;
    prefetch_first_target(ref);
    WorkItem item{ref, object.pointer_count == 0 ? kNothingToScan : 0};
    if (const auto address = aged ? std::nullopt : allocate_in_to_space(states_[worker.index], object.size())) {
      survive(worker, ref, *address);
    } else if (const auto old_address = gives_up_promoting_ && failed()
                                            ? std::nullopt
                                            : buffers_.promote_for(runtime, worker.index, object.size())) {
      promote(worker, ref, *old_address, aged);
    } else {
      leave_in_place(worker, ref);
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
      state.to_space_full = heap.to.room() < min_plab_size(runtime.flags());
      if (state.to_space_full) return std::nullopt;
      state.plab_size = heap.to.room();
    }
    state.plab = CopyBuffer(*heap.to.allocate(state.plab_size), state.plab_size);
    usage_.allocated += state.plab_size;
    return state.plab.allocate(size);
  }

  PromotionBuffers& buffers_;
  ReferenceProcessor& processor_;
  unsigned threshold_;
  std::uint32_t array_chunk_;
  std::size_t entries_left_;
  bool gives_up_promoting_;
  ParNewRoots roots_;
  std::vector<State> states_;
  PlabUsage usage_;
  bool single_threaded_ = false;
  std::size_t first_promoted_late_ = 0;  // In `Heap::old_objects`.
};

}  // namespace

ParNew::ParNew(const JvmSetup& jvm)
    : workers_(jvm.worker_count_is_dynamic ? 1 : jvm.flags.parallel_gc_threads), plab_stats_(jvm.flags) {}

ReferenceProcessor ParNew::make_reference_processor(const Flags& flags) {
  const bool many = flags.parallel_gc_threads > 1;
  return ReferenceProcessor(
      {.span = Span::young, .discovery_is_mt = many, .processing_is_mt = many && flags.parallel_ref_proc_enabled},
      flags.parallel_gc_threads);
}

Words ParNew::scavenge(Runtime& runtime, CollectionRecord& record, OldGeneration& old, PromotionBuffers& buffers,
                       ReferenceProcessor& references, unsigned tenuring_threshold) {
  const Bytes heap_capacity = runtime.heap.young_capacity() + old.usage().capacity;
  workers_ = active_workers(runtime.config, workers_, runtime.threads.count(), heap_capacity);
  ParNewScavenge young(runtime, record, old, buffers, references, tenuring_threshold, workers_,
                       plab_stats_.desired_size());
  plab_stats_.adjust(young.collect(), workers_, runtime.flags());
  return young.first_failure();
}

}  // namespace gcsim
