#include "model/tracing/cheney_scan.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace gcsim {

CheneyScan::CheneyScan(Evacuation& evacuation, Space& survivor_space, PromotionTarget& old,
                       ReferenceProcessor& references, unsigned tenuring_threshold)
    : evacuation_(evacuation),
      objects_(evacuation.objects),
      heap_(*evacuation.runtime.heap),
      survivor_space_(survivor_space),
      old_(old),
      references_(references),
      tenuring_threshold_(tenuring_threshold),
      next_promoted_(evacuation.tenured.size()) {}

void CheneyScan::visit_roots(Worker& worker, std::span<Oop> roots) {
  visit_batch(worker);
  for (Oop& root : roots) visit(worker, root);
}

void CheneyScan::scan_as_roots(Worker& worker, Oop holder, PointerRange range) { scan(worker, holder, range); }

bool CheneyScan::step(Worker& worker) {
  if (batched_ > 0) visit_batch(worker);
  const auto is_behind = [this] {
    return next_survivor_ < survivors_.size() || next_promoted_ < evacuation_.tenured.size();
  };
  if (!is_behind()) return false;
  while (is_behind()) {
    scan_copies(worker, survivors_, next_survivor_);
    scan_copies(worker, evacuation_.tenured, next_promoted_);
  }
  return true;
}

template <class List>
void CheneyScan::scan_copies(Worker& worker, const List& copies, std::size_t& next) {
  while (next < copies.size()) {
    if (next + kBatchSize < copies.size()) objects_.prefetch(copies[next + kBatchSize]);
    const Oop oop = copies[next++];
    scan(worker, oop, {0, objects_[oop].pointer_count});
    if (next == copies.size()) visit_batch(worker);
  }
}

inline void CheneyScan::scan(Worker& worker, Oop oop, PointerRange range) {
  if (objects_[oop].is_reference) {
    visit_batch(worker);
    return scan_reference(worker, oop, range);
  }
  Oop* const pointers = objects_.pointers(oop).data();
  std::size_t batched = batched_;
  for (std::uint32_t index = range.first; index < range.end; ++index) {
    batch_[batched] = {pointers + index, oop, index};
    batched += objects_.count_in_collection_set(pointers[index]);
    if (batched == kBatchSize) {
      batched_ = std::exchange(batched, 0);
      visit_batch(worker);
    }
  }
  batched_ = batched;
}

[[gnu::flatten]] void CheneyScan::visit_batch(Worker& worker) {
  const std::span<const Found> batch(batch_.data(), std::exchange(batched_, 0));
  for (const Found& found : batch) objects_.prefetch(*found.pointer);
  for (const Found& found : batch) visit_field(worker, *found.pointer, found.holder, found.index);
}

bool CheneyScan::counts_as_copied(Oop object) const {
  if (!evacuation_.is_forwarded(object)) return false;
  if (evacuation_.runtime.jdk().references.evacuation_failure_counts_as_copy) return true;
  const Oop settled = objects_.if_settled(object);
  return !objects_.in_collection_set(settled) || survivor_space_.holds(objects_[settled].address());
}

// An old referent counts as not yet copied, so its reference is discovered, only for phase 2 to unlist it.
void CheneyScan::scan_reference(Worker& worker, Oop oop, PointerRange range) {
  for (std::uint32_t link = std::max(range.first, kOlderLink); link < range.end; ++link) keep_alive(worker, oop, link);
  const Oop referent = objects_[oop].referent();
  const bool has_referent = range.first == kReferent && referent != Oop::null;
  if (has_referent && (counts_as_copied(referent) || !references_.discover(oop, worker))) {
    keep_alive(worker, oop, kReferent);
  }
  if (range.first <= kNextPending) keep_alive(worker, oop, kNextPending);
}

void CheneyScan::keep_alive(Worker& worker, Oop holder, std::uint32_t index) {
  visit_field(worker, objects_.pointers(holder)[index], holder, index);
}

inline void CheneyScan::visit_field(Worker& worker, Oop& pointer, Oop holder, std::uint32_t index) {
  if (visit(worker, pointer) && !objects_.in_collection_set(holder)) heap_.remember(holder, index);
}

[[gnu::always_inline]] inline bool CheneyScan::visit(Worker& worker, Oop& pointer) {
  if (!objects_.in_collection_set(pointer)) return false;
  const Oop oop = objects_.settle(pointer);
  return evacuation_.is_forwarded(oop) ? objects_.in_collection_set(oop) : evacuate(worker, oop);
}

// Each object is tried on its own: a small one may fit the survivor space after a large one did not.
[[gnu::always_inline]] inline bool CheneyScan::evacuate(Worker& worker, Oop oop) {
  const Object& object = objects_[oop];
  const bool aged = object.age >= tenuring_threshold_;
  if (const std::optional<Address> copy = aged ? std::nullopt : survivor_space_.allocate(object.size())) {
    evacuation_.survive(worker, oop, *copy);
    if (object.pointer_count > 0) survivors_.push_back(oop);
  } else if (const std::optional<Address> address = old_.promote(object.size())) {
    evacuation_.promote(worker, oop, *address, aged);
    return false;
  } else {
    handle_evacuation_failure(worker, oop);
  }
  return true;
}

// No scan pointer will pass an object that stays, so it is scanned at once, and those that fail meanwhile wait.
[[gnu::noinline]] void CheneyScan::handle_evacuation_failure(Worker& worker, Oop oop) {
  evacuation_.fail_to_evacuate(worker, oop);
  unscanned_failures_.push_back(oop);
  if (std::exchange(scanning_failures_, true)) return;
  while (!unscanned_failures_.empty()) {
    const Oop next = unscanned_failures_.back();
    unscanned_failures_.pop_back();
    const std::uint32_t count = objects_[next].pointer_count;
    if (objects_[next].is_reference) {
      scan_reference(worker, next, {0, count});
    } else {
      for (std::uint32_t index = 0; index < count; ++index) keep_alive(worker, next, index);
    }
  }
  scanning_failures_ = false;
}

}  // namespace gcsim
