#include "model/objects/object_store.h"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "model/base/input_error.h"

namespace gcsim {
namespace {

// Recycling walks all that is settled, so it waits until a fair share has been released.
constexpr std::size_t kLeastWorthRecycling = 4096;
constexpr std::size_t kShareWorthRecycling = 4;

bool is_worth_recycling(std::size_t released, std::size_t total) {
  return released >= std::max(kLeastWorthRecycling, total / kShareWorthRecycling);
}

}  // namespace

ObjectStore::ObjectStore() {
  id_cache_.extend(kIdCacheSize);  // New pages hold zeros, which stand for null.
  reserve_settled(1, 0);
  settled_.rows[index_of(add_settled_row())] = {};
}

void ObjectStore::prepare_for(ObjectId id) {
  const std::size_t count = fresh_.rows.size();
  if (dense_count() + 1 >= kFreshBit) {
    throw InputError(fmt::format("the heap holds {} objects, which is as many as gcsim can simulate", dense_count()));
  }
  fresh_.rows.reserve(count + 1);
  fresh_.root_counts.reserve(fresh_.rows.capacity());
  has_settled_.cover(fresh_.rows.capacity());

  const auto number = static_cast<std::uint64_t>(id);
  const bool run_is_open = ids_.add(id, allocated_count());
  if (number != next_id_ || number < recent_first_id_) unbroken_first_id_ = recent_first_id_ = next_id_ = number;
  const std::uint64_t room =
      std::min({std::uint64_t{fresh_.rows.capacity() - count}, std::uint64_t{kFreshBit - 1 - dense_count()},
                std::numeric_limits<std::uint64_t>::max() - number});
  prepared_end_ = run_is_open && room > 0 ? number + room : 0;
}

void ObjectStore::add_spilled_pointers(Object& object) {
  object.set_spare(fresh_.spilled.size());
  std::fill_n(fresh_.spilled.extend(object.pointer_count), object.pointer_count, Oop::null);
}

Oop ObjectStore::pretenure(Oop oop) {
  const std::uint32_t pointer_count = (*this)[oop].pointer_count;
  reserve_settled(1, pointer_count);
  leave_collection_set(settle(oop));
  if (pointer_count > Object::kInlinePointers) fresh_.spilled.truncate(fresh_.spilled.size() - pointer_count);
  unbroken_first_id_ = recent_first_id_ = next_id_;
  return oop;
}

Oop ObjectStore::look_up(ObjectId id) {
  const AllocationNumber allocation = ids_.find(id, allocated_count());
  if (allocation == kNoAllocation) return Oop::null;
  Oop oop = Oop::null;
  if (allocation < first_fresh_allocation_) {
    oop = allocation_index_.find(allocation);
  } else if (const std::optional<std::size_t> row = skipped_.row_of(allocation - first_fresh_allocation_)) {
    oop = fresh_oop(*row);
  }
  if (is_fresh(oop) && has_settled_.test(index_of(oop))) oop = if_settled(oop);
  if (!contains(oop)) return Oop::null;
  if (!is_fresh(oop)) id_cache_[static_cast<std::uint64_t>(id) % kIdCacheSize] = {id, oop};
  return oop;
}

std::vector<Oop> ObjectStore::roots() const {
  std::vector<Oop> roots;
  for (const Oop oop : allocation_index_.oops()) {
    if (settled_.root_counts[index_of(oop)] != 0) roots.push_back(oop);
  }
  for (std::size_t i = 0; i < fresh_.root_counts.size(); ++i) {
    if (fresh_.root_counts[i] == 0) continue;
    const Oop oop = has_settled_.test(i) ? if_settled(fresh_oop(i)) : fresh_oop(i);
    if (tier_of(oop).root_counts[index_of(oop)] != 0) roots.push_back(oop);
  }
  return roots;
}

std::vector<Oop> ObjectStore::roots_in_collection_set() const {
  std::vector<Oop> roots;
  for (const Oop oop : collection_set_list_) {
    if (settled_.root_counts[index_of(oop)] != 0) roots.push_back(oop);
  }
  append_fresh_roots(roots);
  return roots;
}

// Few fresh objects are roots, so blocks of them are passed over at once.
void ObjectStore::append_fresh_roots(std::vector<Oop>& roots) const {
  constexpr std::size_t kBlock = 32;
  const std::size_t count = fresh_.root_counts.size();
  for (std::size_t first = 0; first < count; first += kBlock) {
    if (first + kBlock <= count) {
      std::uint32_t any = 0;
      for (std::size_t i = 0; i < kBlock; ++i) any |= fresh_.root_counts[first + i];
      if (any == 0) continue;
    }
    for (std::size_t i = first; i < std::min(count, first + kBlock); ++i) {
      if (fresh_.root_counts[i] != 0 && !has_settled_.test(i)) roots.push_back(fresh_oop(i));
    }
  }
}

std::vector<std::span<const std::byte>> ObjectStore::room_for(std::size_t rows) const {
  std::vector<std::span<const std::byte>> room = allocation_index_.room_for(rows);
  room.insert(room.end(), {settled_.rows.room_for(rows), settled_.root_counts.room_for(rows)});
  return room;
}

void ObjectStore::begin_collection() { reserve_settled(fresh_.rows.size(), fresh_.spilled.size()); }

void ObjectStore::reserve_settled(std::size_t rows, std::size_t pointers) {
  const std::size_t most = settled_.rows.size() + rows;
  settled_.rows.reserve(most);
  settled_.root_counts.reserve(most);
  settled_.spilled.reserve(settled_.spilled.size() + pointers);
  for (Bitmap<Oop>* set : {&in_heap_, &collection_set_, &forwarded_}) set->cover(most);
}

void ObjectStore::settle_spilled_pointers(Oop oop) {
  Object& object = settled_.rows[index_of(oop)];
  const Oop* pointers = fresh_.spilled.begin() + object.spare();
  object.set_spare(settled_.spilled.size());
  std::copy_n(pointers, object.pointer_count, settled_.spilled.extend(object.pointer_count));
  spill_owners_.push_back(oop);
}

void ObjectStore::close_fresh() {
  if (allocated_count() == first_fresh_allocation_) return;
  SkippedAllocations::Cursor cursor(skipped_);
  has_settled_.for_each([&](std::size_t index) {
    const Oop oop = settled_oop_of(index);
    allocation_index_.append(first_fresh_allocation_ + cursor.allocation_of(index), oop);
    collection_set_list_.push_back(oop);
  });
  has_settled_.clear();
  first_fresh_allocation_ = allocated_count();
  skipped_.clear();
  fresh_.rows.clear();
  fresh_.root_counts.clear();
  fresh_.spilled.clear();
  unbroken_first_id_ = recent_first_id_ = next_id_;
  prepared_end_ = 0;
}

void ObjectStore::end_evacuation() {
  close_fresh();
  for (const Oop oop : collection_set_list_) {
    if (!forwarded_.test(oop) && collection_set_.test(oop)) release(oop);
    forwarded_.reset(oop);
  }
  end_collection();
}

void ObjectStore::end_full_collection(const Bitmap<Oop>& marked) {
  close_fresh();
  in_heap_.for_each([&](Oop oop) {
    if (!marked.test(oop)) release(oop);
  });
  end_collection();
}

std::vector<Oop> ObjectStore::empty_collection_set() {
  std::vector<Oop> members(collection_set_list_.begin(), collection_set_list_.end());
  for (const Oop oop : members) collection_set_.reset(oop);
  collection_set_list_.clear();
  return members;
}

void ObjectStore::release(Oop settled) {
  in_heap_.reset(settled);
  collection_set_.reset(settled);
  ++released_rows_;
}

void ObjectStore::end_collection() {
  collection_set_list_.keep_if([this](Oop oop) { return collection_set_.test(oop); });
  const std::size_t rows = allocation_index_.oops().size();
  const std::size_t spill = settled_.spilled.size();
  if (is_worth_recycling(released_rows_, rows) || is_worth_recycling(spill - spill_after_recycling_, spill + rows)) {
    recycle();
  }
  ids_.tidy([this](AllocationNumber first, AllocationNumber end) { return allocation_index_.has_any(first, end); });
}

// Frees the rows of reclaimed objects for new ones, and closes the gaps that their pointers left.
void ObjectStore::recycle() {
  allocation_index_.keep_only(in_heap_);
  std::ranges::fill(id_cache_, CachedId{});

  free_rows_.clear();
  const std::size_t end = settled_.rows.size();
  for (std::size_t row = in_heap_.next_clear(1, end); row < end; row = in_heap_.next_clear(row + 1, end)) {
    free_rows_.push_back(static_cast<Oop>(row));
  }
  std::ranges::reverse(free_rows_);

  spill_owners_.keep_if([this](Oop oop) { return in_heap_.test(oop); });
  std::size_t top = 0;
  for (const Oop oop : spill_owners_) {
    Object& object = settled_.rows[index_of(oop)];
    if (object.spare() != top) {
      std::copy_n(settled_.spilled.begin() + object.spare(), object.pointer_count, settled_.spilled.begin() + top);
      object.set_spare(top);
    }
    top += object.pointer_count;
  }
  settled_.spilled.truncate(top);
  spill_after_recycling_ = top;
  released_rows_ = 0;
}

}  // namespace gcsim
