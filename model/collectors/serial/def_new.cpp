#include "model/collectors/serial/def_new.h"

#include <algorithm>
#include <utility>

#include "model/time/executor.h"

namespace gcsim {

DefNewScavenge::DefNewScavenge(Runtime& jvm, CollectionRecord& collection, OldGeneration& old,
                               ReferenceProcessor& references, unsigned tenuring_threshold)
    : Evacuation(jvm, collection, old.promotion_cost(jvm.costs())),
      old_(old),
      references_(references),
      tenuring_threshold_(tenuring_threshold),
      next_promoted_(first_promoted) {}

void DefNewScavenge::run() {
  Executor executor(runtime.clock, costs, 0, record.workers);
  references_.setup_policy(runtime, SoftReferences::by_policy);
  references_.enable_discovery();
  const CardRun cards = cards_below(to_words(old_.usage().capacity));
  const std::size_t used_cards = cards_below(to_words(old_.usage().used)).size();

  executor.run_alone([&](Worker& worker) {
    for (Ref& root : held) visit(worker, root);
    worker.charge(costs.clean_card * used_cards);
    scan_dirty_cards(worker, cards);
    step(worker);
    return false;
  });
  record.references = references_.process(runtime, *this, executor);
  references_.enqueue(runtime, executor);
  finish();
}

// Runs are taken from the highest down, and slots upwards. Dead objects are scanned like live ones. The finalizer
// list's head is a static field, which lies below all that the program has made: it begins a run that reaches the
// bottom, and otherwise has the last to itself.
void DefNewScavenge::scan_dirty_cards(Worker& worker, CardRun cards) {
  const std::vector<CardRun> runs = heap.cards.dirty_runs(cards);
  for (const CardRun run : runs) heap.cards.clean(run);
  const auto visit_finalizer_list = [&] {
    visit_batch(worker);
    visit(worker, runtime.references.newest_finalizer);
  };
  std::for_each(runs.rbegin(), runs.rend(), [&](CardRun run) {
    worker.charge(costs.dirty_card * run.size());
    if (run.first == 0) visit_finalizer_list();
    for (const Resident& resident : residents_on(run, remembered, objects)) {
      scan(worker, resident.ref, pointers_on(run, objects[resident.ref]));
    }
  });
  visit_finalizer_list();
}

bool DefNewScavenge::step(Worker& worker) {
  const auto is_behind = [this] {
    return next_survivor_ < survivors_.size() || next_promoted_ < heap.old_objects.size();
  };
  if (!is_behind()) return false;
  while (is_behind()) {
    scan_copies(worker, survivors_, next_survivor_);
    scan_copies(worker, heap.old_objects, next_promoted_);
  }
  return true;
}

template <class List>
void DefNewScavenge::scan_copies(Worker& worker, const List& copies, std::size_t& next) {
  while (next < copies.size()) {
    if (next + kBatchSize < copies.size()) objects.prefetch(copies[next + kBatchSize]);
    const Ref ref = copies[next++];
    scan(worker, ref, {0, objects[ref].pointer_count});
    if (next == copies.size()) visit_batch(worker);
  }
}

inline void DefNewScavenge::scan(Worker& worker, Ref ref, PointerRange range) {
  if (objects[ref].is_reference) {
    visit_batch(worker);
    return scan_reference(worker, ref, range);
  }
  Ref* const pointers = objects.pointers(ref).data();
  std::size_t batched = batched_;
  for (std::uint32_t index = range.first; index < range.end; ++index) {
    batch_[batched] = {pointers + index, ref, index};
    batched += objects.count_if_young(pointers[index]);
    if (batched == kBatchSize) {
      batched_ = std::exchange(batched, 0);
      visit_batch(worker);
    }
  }
  batched_ = batched;
}

void DefNewScavenge::visit_batch(Worker& worker) {
  const std::span<const Found> batch(batch_.data(), std::exchange(batched_, 0));
  for (const Found& found : batch) objects.prefetch(*found.pointer);
  for (const Found& found : batch) {
    if (visit(worker, *found.pointer) && !objects.is_young(found.holder)) heap.remember(found.holder, found.index);
  }
}

// An old referent counts as not yet copied, so its reference is discovered, only for phase 2 to unlist it.
void DefNewScavenge::scan_reference(Worker& worker, Ref ref, PointerRange range) {
  for (std::uint32_t link = std::max(range.first, kOlderLink); link < range.end; ++link) keep_alive(worker, ref, link);
  const Ref referent = objects[ref].referent();
  if (range.first > kReferent || referent == Ref::null) return;
  if (is_forwarded(referent) || !references_.discover(runtime, ref, worker)) keep_alive(worker, ref, kReferent);
}

void DefNewScavenge::keep_alive(Worker& worker, Ref holder, std::uint32_t index) {
  if (visit(worker, objects.pointers(holder)[index]) && !objects.is_young(holder)) heap.remember(holder, index);
}

[[gnu::always_inline]] inline bool DefNewScavenge::visit(Worker& worker, Ref& pointer) {
  if (!objects.is_young(pointer)) return false;
  const Ref ref = objects.settle(pointer);
  return is_forwarded(ref) ? objects.is_young(ref) : evacuate(worker, ref);
}

// Each object is tried on its own: a small one may fit to-space after a large one did not.
[[gnu::always_inline]] inline bool DefNewScavenge::evacuate(Worker& worker, Ref ref) {
  const Object& object = objects[ref];
  const bool aged = object.age >= tenuring_threshold_;
  if (const std::optional<Address> copy = aged ? std::nullopt : heap.to.allocate(object.size())) {
    survive(worker, ref, *copy);
    if (object.pointer_count > 0) survivors_.push_back(ref);
  } else if (const std::optional<Address> address = old_.promote(runtime, object.size())) {
    promote(worker, ref, *address, aged);
    return false;
  } else {
    handle_promotion_failure(worker, ref);
  }
  return true;
}

// No scan pointer will pass an object that stays, so it is scanned at once, and those that fail meanwhile wait.
void DefNewScavenge::handle_promotion_failure(Worker& worker, Ref ref) {
  leave_in_place(worker, ref);
  unscanned_failures_.push_back(ref);
  if (std::exchange(scanning_failures_, true)) return;
  while (!unscanned_failures_.empty()) {
    const Ref next = unscanned_failures_.back();
    unscanned_failures_.pop_back();
    const std::uint32_t count = objects[next].pointer_count;
    if (objects[next].is_reference) {
      scan_reference(worker, next, {0, count});
    } else {
      for (std::uint32_t index = 0; index < count; ++index) keep_alive(worker, next, index);
    }
  }
  scanning_failures_ = false;
}

}  // namespace gcsim
