#include "model/collectors/parallel/ps_scavenge.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "model/config/buffer_reserves.h"
#include "model/spaces/card_scanning.h"
#include "model/time/executor.h"

namespace gcsim {
namespace {

constexpr std::uint32_t kArrayRest = WorkItem::kRestOfArray;

// While roots remain, a worker leaves this many entries in its queue for thieves.
std::size_t drain_floor(const Flags& flags) {
  if (flags.parallel_gc_threads == 1) return 0;
  return std::min<std::size_t>(flags.gc_drain_stack_target_size, WorkQueue::kCapacity / 4);
}

}  // namespace

PSScavenge::PSScavenge(Runtime& jvm, GenerationalHeap& generations, CollectionRecord& collection, PSOldGen& old,
                       ReferenceProcessor& references, unsigned tenuring_threshold, unsigned workers)
    : Scavenge(jvm, generations, collection, jvm.costs().promote_object),
      rules_(jvm.jdk().parallel.scavenge),
      old_(old),
      references_(references),
      tenuring_threshold_(tenuring_threshold),
      workers_(workers),
      old_top_(old.space.top),
      plab_filler_(size_of(rules_.plab_filler, jvm.layout())),
      chunk_(jvm.flags().par_gc_array_scan_chunk),
      chunking_threshold_(jvm.flags().ps_chunk_large_arrays ? std::uint64_t{3} * chunk_ / 2 : kUnlimited),
      drain_floor_(drain_floor(jvm.flags())),
      managers_(workers + 1) {}

void PSScavenge::run() {
  if (rules_.cards == CardScan::dirty_parts) taken_cards_ = take_cards_for_stripes(heap, remembered, old_top_);
  Executor executor(runtime.clock, costs, workers_, record.workers);
  record.references = references_.discover_and_process(SoftReferences::by_policy, *this, executor, [&] {
    executor.run("scavenge", [this](Worker& worker) { return step_from_roots(worker); });
    if (rules_.references_use_workers_buffers && !references_.settings.processing_is_mt) {
      std::swap(managers_.front(), managers_.back());
    }
  });
  references_.enqueue(executor);

  CopyVolumes& copies = record.copies;
  copies.old_buffer_waste = to_bytes(old_.space.top - old_top_) - copies.promoted_aged - copies.promoted_overflowed;
  finish_and_flip();
}

bool PSScavenge::survivors_overflowed() const {
  return std::ranges::any_of(managers_, [](const PromotionManager& manager) { return manager.young.exhausted; });
}

inline bool PSScavenge::step_from_roots(Worker& worker) {
  PromotionManager& manager = managers_[worker.index];
  if (manager.has_program_roots) {
    // All are copied before any is followed.
    manager.has_program_roots = next_root_ < roots.size();
    if (manager.has_program_roots) evacuate_root(worker, roots[next_root_++]);
    return true;
  }
  if (drain_one(worker, drain_floor_)) return true;
  if (manager.stripes) {
    scan_next_run(worker, manager);
    return true;
  }
  if (manager.dirty_parts) {
    scan_next_dirty_part(worker, manager);
    return true;
  }
  return claim_task(worker) || drain_one(worker, 0);
}

// The tasks are the class library's two lists, one share of the cards for each worker, and the program's roots. A
// list's head that is a static field lies below all that the program has made, and so on the first dirty cards.
// The two heads share a run of those, and the finalizers' is followed first, unless wide pointers have moved them
// apart.
bool PSScavenge::claim_task(Worker& worker) {
  constexpr unsigned kLists = 2;
  if (claimed_tasks_ > kLists + workers_) return false;
  const unsigned task = claimed_tasks_++;
  const unsigned first_cards_task = rules_.pending_list_follows_cards ? 1 : kLists;
  PromotionManager& manager = managers_[worker.index];
  const bool heads_are_apart = !rules_.pending_list_follows_cards && heap.layout.slot > kSlotSize;
  if (task == (heads_are_apart ? 1 : 0)) {
    evacuate_root(worker, runtime.references.newest_finalizer);
  } else if (task == kLists + workers_) {
    manager.has_program_roots = true;
  } else if (task < first_cards_task || task == first_cards_task + workers_) {
    evacuate_root(worker, runtime.references.newest_pending);
  } else if (rules_.cards == CardScan::whole_objects) {
    manager.stripes.emplace(task - first_cards_task, workers_, old_top_);
  } else {
    manager.dirty_parts.emplace(task - first_cards_task, workers_, old_top_);
  }
  return true;
}

// Dead objects are scanned like live ones.
void PSScavenge::scan_next_run(Worker& worker, PromotionManager& manager) {
  const std::optional<StripeWalk::Run> run = manager.stripes->next_run(heap.cards, old_.starts);
  worker.charge(costs.clean_card * manager.stripes->take_clean_count());
  if (!run) return manager.stripes.reset();
  worker.charge(costs.dirty_card * run->cards);
  auto placed = std::ranges::lower_bound(remembered, run->low, {}, &PlacedObject::address);
  for (; placed != remembered.end() && placed->address < run->high; ++placed) {
    push_contents(worker, placed->oop);
  }
}

// Here an instance pushes its fields first to last.
void PSScavenge::scan_next_dirty_part(Worker& worker, PromotionManager& manager) {
  const std::optional<CardRun> run = manager.dirty_parts->next_run(taken_cards_);
  worker.charge(costs.clean_card * manager.dirty_parts->take_clean_count());
  if (!run) return manager.dirty_parts.reset();
  worker.charge(costs.dirty_card * run->size());
  for (const PlacedObject& placed : objects_on(*run, remembered, objects)) {
    const PointerRange range = manager.dirty_parts->pointers_to_scan(*run, placed.oop, heap);
    if (objects[placed.oop].is_reference) {
      push_pointers(worker, placed.oop, {std::max(range.first, kOlderLink), range.end});
      push_referent(worker, placed.oop, range);
    } else {
      push_pointers(worker, placed.oop, range);
    }
  }
}

void PSScavenge::evacuate_root(Worker& worker, Oop& root) {
  if (objects.in_collection_set(root) && !is_forwarded(objects.settle(root))) evacuate(worker, root);
}

// Models drain_stacks_depth.
[[gnu::flatten]] bool PSScavenge::drain_one(Worker& worker, std::size_t floor) {
  return worker.queue.drain_one(floor, rules_.refills_queue_from_overflow, [&](WorkItem item) {
    if ((item.index & kArrayRest) == 0) {
      visit(worker, item.object, item.index);
    } else if (rules_.array_chunks == ArrayChunks::from_the_end) {
      push_last_chunk(worker, item.object, item.index & ~kArrayRest);
    } else {
      push_first_chunk(worker, item.object, item.index & ~kArrayRest, chunk_);
    }
  });
}

void PSScavenge::keep_alive(Worker& worker, Oop holder, std::uint32_t index) {
  if (objects.in_collection_set(objects.pointers(holder)[index])) visit(worker, holder, index);
}

inline void PSScavenge::visit(Worker& worker, Oop holder, std::uint32_t index) {
  const Oop target = objects.settle(objects.pointers(holder)[index]);
  if (!is_forwarded(target)) evacuate(worker, target);
  remember_if_old_to_young(holder, index, target);
}

// Models copy_to_survivor_space.
inline void PSScavenge::evacuate(Worker& worker, Oop oop) {
  PromotionManager& manager = managers_[worker.index];
  Object& object = objects[oop];
  const Words size = object.size();
  const bool aged = object.age >= tenuring_threshold_;

  if (const Address copy = aged ? kNowhere : allocate_young(manager.young, size); copy != kNowhere) {
    survive(worker, oop, copy);
  } else if (const Address address = allocate_old(manager.old, size); address != kNowhere) {
    old_.starts.record(address, address + size);
    promote(worker, oop, address, aged);
  } else {
    fail_to_evacuate(worker, oop);
    // Its header holds a forwarding pointer, and unless it was saved is later made anew.
    if (!rules_.failure_keeps_age) object.age = 0;
    return push_contents(worker, oop);
  }

  if (object.pointer_count == 0) return;
  if (size.count > chunking_threshold_ && !object.is_instance) return push_array_in_chunks(worker, oop);
  push_contents(worker, oop);
}

inline Address PSScavenge::allocate_young(PromotionLab& lab, Words size) {
  if (size <= lab.buffer.room()) return *lab.buffer.allocate(size);
  return lab.exhausted ? kNowhere : refill_young(lab, size).value_or(kNowhere);
}

inline Address PSScavenge::allocate_old(PromotionLab& lab, Words size) {
  if (size <= lab.buffer.room()) return *lab.buffer.allocate(size);
  return lab.exhausted ? kNowhere : refill_old(lab, size).value_or(kNowhere);
}

// An object larger than half a buffer goes beside the buffers. If there is no room for it, smaller ones may still try.
[[gnu::noinline]] std::optional<Address> PSScavenge::refill_young(PromotionLab& lab, Words size) {
  const Words lab_size = runtime.flags().young_plab_size;
  if (size > lab_size / 2) return heap.to.allocate(size);
  const std::optional<Address> start = heap.to.allocate(lab_size);
  lab = {.buffer = start ? Plab(*start, lab_size, plab_filler_) : Plab(), .exhausted = !start};
  return lab.buffer.allocate(size);
}

// Here any failure is final, although a buffer that the thread still has goes on being filled.
[[gnu::noinline]] std::optional<Address> PSScavenge::refill_old(PromotionLab& lab, Words size) {
  const Words lab_size = runtime.flags().old_plab_size;
  const bool direct = size > lab_size / 2;
  std::optional<Address> address = old_.allocate(direct ? size : lab_size);
  if (!direct) {
    lab.buffer = address ? Plab(*address, lab_size, plab_filler_) : Plab();
    address = lab.buffer.allocate(size);
  }
  lab.exhausted = !address;
  return address;
}

inline void PSScavenge::push_contents(Worker& worker, Oop oop) {
  const Object& object = objects[oop];
  if (!object.is_instance) return push_pointers(worker, oop, {0, object.pointer_count});
  if (object.is_reference) return push_reference_contents(worker, oop);
  push_backwards(worker, oop, {0, object.pointer_count});
}

[[gnu::noinline]] void PSScavenge::push_reference_contents(Worker& worker, Oop oop) {
  push_referent(worker, oop, {kReferent, kOlderLink});
  push_backwards(worker, oop, {kOlderLink, objects[oop].pointer_count});
}

// Offers the reference for discovery. Failing that, pushes its referent and its link in the pending list, as far as
// they are in the range.
void PSScavenge::push_referent(Worker& worker, Oop reference, PointerRange range) {
  if (offers(objects[reference].referent()) && references_.discover(reference, worker)) return;
  push_pointers(worker, reference, {range.first, std::min(range.end, kOlderLink)});
}

// A referent that has been promoted is still known by its young address.
bool PSScavenge::offers(Oop referent) const {
  switch (rules_.discovery) {
    case ScavengeDiscovery::young: return objects.in_collection_set(referent) || is_forwarded(referent);
    case ScavengeDiscovery::not_yet_copied: return referent != Oop::null && !is_forwarded(referent);
    default: return objects.in_collection_set(referent) && !is_forwarded(referent);
  }
}

// An instance pushes its fields last to first, so that the first is followed first.
inline void PSScavenge::push_backwards(Worker& worker, Oop holder, PointerRange range) {
  Oop* const pointers = objects.pointers(holder).data();
  for (std::uint32_t index = range.end; index-- > range.first;) {
    if (objects.count_evacuating(pointers[index]) != 0) push(worker, {holder, index}, pointers[index]);
  }
}

// Whether a pointer names a young object is a coin toss, so those that do are picked out without a branch.
inline void PSScavenge::push_pointers(Worker& worker, Oop holder, PointerRange range) {
  constexpr std::uint32_t kBatchSize = 64;
  Oop* const pointers = objects.pointers(holder).data();
  for (std::uint32_t first = range.first; first < range.end; first += kBatchSize) {
    std::uint64_t young = 0;
    for (std::uint32_t i = std::min(kBatchSize, range.end - first); i-- > 0;) {
      young = 2 * young + objects.count_evacuating(pointers[first + i]);
    }
    for (; young != 0; young &= young - 1) {
      const std::uint32_t index = first + static_cast<std::uint32_t>(std::countr_zero(young));
      push(worker, {holder, index}, pointers[index]);
    }
  }
}

inline void PSScavenge::push(Worker& worker, WorkItem item, Oop& pointer) {
  if (!rules_.pushes_copied_targets && is_forwarded(pointer)) {
    return remember_if_old_to_young(item.object, item.index, objects.settle(pointer));
  }
  objects.prefetch_with_next(pointer);
  worker.queue.push(item);
}

// The chunks beyond its last slot would push nothing, and are left out.
void PSScavenge::push_array_in_chunks(Worker& worker, Oop oop) {
  const Object& object = objects[oop];
  std::uint64_t length = object.array_length(heap.layout);
  worker.charge(costs.array_chunk * (length / chunk_));
  if (rules_.array_chunks == ArrayChunks::from_the_front) {
    return push_first_chunk(worker, oop, 0, static_cast<std::uint32_t>(length % chunk_));
  }
  const std::uint64_t needed = object.pointer_count + chunking_threshold_;
  if (length > needed) length = needed + (length - needed) % chunk_;
  worker.queue.push({oop, kArrayRest | static_cast<std::uint32_t>(std::min<std::uint64_t>(length, kArrayRest - 1))});
}

// The front is pushed first, so that it can be stolen while the chunk is followed. Models process_array_chunk.
void PSScavenge::push_last_chunk(Worker& worker, Oop oop, std::uint32_t length) {
  const std::uint32_t front = length > chunking_threshold_ ? length - chunk_ : 0;
  if (front > 0) worker.queue.push({oop, kArrayRest | front});
  push_pointers(worker, oop, {front, std::min(length, objects[oop].pointer_count)});
}

// So is the rest here. Models PartialArraySplitter.
void PSScavenge::push_first_chunk(Worker& worker, Oop oop, std::uint32_t first, std::uint32_t count) {
  const std::uint32_t pointers = objects[oop].pointer_count;
  if (first + count < pointers) worker.queue.push({oop, kArrayRest | (first + count)});
  push_pointers(worker, oop, {first, std::min(first + count, pointers)});
}

}  // namespace gcsim
