#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "model/base/bitmap.h"
#include "model/base/flat_array.h"
#include "model/base/ids.h"
#include "model/objects/allocation_index.h"
#include "model/objects/id_map.h"
#include "model/objects/object.h"
#include "model/objects/skipped_allocations.h"

namespace gcsim {

// Every object of a simulated heap, dead or alive, with its pointers. It knows no space: an address is a number to it.
//
// An object is a *root* while the program holds it, in one or more variables.
//
// The *collection set* is the objects that the next evacuation covers. Every new object is in it, and stays there until
// its collector takes it out. In a generational heap it is the young generation.
//
// It has two tiers, so that a collection costs what survives it. A new object is *fresh*: a row in a table that each
// collection empties at a stroke. A collection that reaches it *settles* it, into a table where it keeps its Oop for
// life, wherever it moves in the simulated heap. So a collection must pass every pointer that it keeps through
// `settle`. An object that is known to die before the next collection can be *skipped*, and then gets no row at all.
// Between `begin_collection` and the matching end, rows and pointers stay where they are in host memory.
class ObjectStore {
 public:
  ObjectStore();

  // --- For mutators.

  // Whether `add` may be called for this id without `prepare_for`.
  [[nodiscard]] bool is_prepared_for(ObjectId id) const {
    return static_cast<std::uint64_t>(id) == next_id_ && next_id_ < prepared_end_;
  }
  void prepare_for(ObjectId id);
  // The object that was prepared for: a root, in the collection set, with null pointers.
  Oop add(Address address, ObjectForm form) {
    const Oop oop = fresh_oop(fresh_.rows.size());
    Object& object = fresh_.rows.append_reserved();
    __builtin_prefetch(&object + kRowsAhead, 1);
    object = {.word_address = address.count,
              .is_instance = form.is_instance,
              .has_spare_slot = form.has_spare_slot,
              .word_size = static_cast<std::uint32_t>(form.size.count),
              .pointer_count = form.pointer_count};
    fresh_.root_counts.append_reserved() = 1;
    ++next_id_;
    if (form.pointer_count > Object::kInlinePointers) add_spilled_pointers(object);
    return oop;
  }
  // The id that follows the newest, if ids are counting upwards and objects can therefore be skipped. Otherwise null.
  [[nodiscard]] ObjectId next_to_skip() const { return ObjectId{prepared_end_ != 0 ? next_id_ : 0}; }
  // Counts that many objects from `next_to_skip()` on as allocated, and as reclaimed. Their ids must not overflow.
  void skip(std::uint64_t count) {
    skipped_.add(fresh_.rows.size(), count);
    recent_first_id_ = next_id_ += count;
    prepared_end_ += count;
  }
  // Takes the object just added out of the collection set. Returns its new Oop.
  Oop pretenure(Oop oop);

  // Null if there is no such object in the heap.
  [[nodiscard]] Oop find(ObjectId id) { return is_recent(id) ? recent(id) : find_older(id); }
  // The quick case of `find`, and the usual one.
  [[nodiscard]] bool is_recent(ObjectId id) const {
    const auto number = static_cast<std::uint64_t>(id);
    return number >= recent_first_id_ && number < next_id_;
  }
  [[nodiscard]] Oop recent(ObjectId id) const {
    return fresh_oop(fresh_.rows.size() - (next_id_ - static_cast<std::uint64_t>(id)));
  }
  // True may be forgotten some collections after the object is reclaimed.
  [[nodiscard]] bool was_allocated(ObjectId id) const { return ids_.find(id, allocated_count()) != kNoAllocation; }
  [[nodiscard]] std::uint64_t allocated_count() const {
    return first_fresh_allocation_ + fresh_.rows.size() + skipped_.count();
  }

  [[nodiscard]] std::uint32_t& root_count(Oop oop) { return tier_of(oop).root_counts[index_of(oop)]; }

  // --- For everyone.

  [[nodiscard]] Object& operator[](Oop oop) { return tier_of(oop).rows[index_of(oop)]; }
  [[nodiscard]] const Object& operator[](Oop oop) const { return tier_of(oop).rows[index_of(oop)]; }
  [[nodiscard]] std::span<Oop> pointers(Oop oop) { return pointers_in(tier_of(oop), index_of(oop)); }
  [[nodiscard]] std::span<const Oop> pointers(Oop oop) const { return pointers_in(tier_of(oop), index_of(oop)); }
  // Unless this is inlined first, GCC takes it for a function without effect and drops the call.
  [[gnu::always_inline]] void prefetch(Oop oop) const {
    __builtin_prefetch(tier_of(oop).rows.begin() + index_of(oop));
    __builtin_prefetch(fresh_.root_counts.begin() + (is_fresh(oop) ? index_of(oop) : 0));
  }
  // For a depth-first walk, which has no time to ask for a child. That is most often the next row.
  [[gnu::always_inline]] void prefetch_with_next(Oop oop) const {
    prefetch(oop);
    __builtin_prefetch(tier_of(oop).rows.begin() + index_of(oop) + 1);
  }

  [[nodiscard]] static bool is_fresh(Oop oop) { return static_cast<std::uint32_t>(oop) >= kFreshBit; }
  // False for null.
  [[nodiscard]] bool in_collection_set(Oop oop) const { return is_fresh(oop) || collection_set_.test(oop); }
  // The same as 0 or 1, without a branch, for a loop in which it is a coin toss.
  [[nodiscard]] std::size_t count_in_collection_set(Oop oop) const {
    const std::uint32_t fresh = static_cast<std::uint32_t>(oop) / kFreshBit;
    return fresh + static_cast<std::size_t>(collection_set_.test(Oop{static_cast<std::uint32_t>(oop) & (fresh - 1)}));
  }
  // The same, but 1 too for an object that the evacuation under way has taken out of it.
  [[nodiscard]] std::size_t count_evacuating(Oop oop) const {
    const std::uint32_t fresh = static_cast<std::uint32_t>(oop) / kFreshBit;
    return count_in_collection_set(oop) |
           static_cast<std::size_t>(forwarded_.test(Oop{static_cast<std::uint32_t>(oop) & (fresh - 1)}));
  }
  [[nodiscard]] bool contains(Oop oop) const {
    return is_fresh(oop) ? index_of(oop) < fresh_.rows.size() : in_heap_.test(oop);
  }

  // Oldest first. They may be fresh, so take the list before anything is settled.
  [[nodiscard]] std::vector<Oop> roots() const;
  [[nodiscard]] std::vector<Oop> roots_in_collection_set() const;
  // Oldest first. Outside a collection, these and the fresh objects are the collection set.
  [[nodiscard]] std::span<const Oop> settled_in_collection_set() const { return collection_set_list_; }
  template <class Visit>
  void for_each_fresh(Visit visit) const {
    for (std::size_t i = 0; i < fresh_.rows.size(); ++i) {
      if (!has_settled_.test(i)) visit(fresh_oop(i));
    }
  }
  // The same, with null for each object that was skipped.
  template <class Visit>
  void for_each_fresh_or_skipped(Visit visit) const {
    SkippedAllocations::Cursor cursor(skipped_);
    std::uint64_t next = 0;
    for (std::size_t i = 0; i <= fresh_.rows.size(); ++i) {
      for (const std::uint64_t allocation = cursor.allocation_of(i); next++ < allocation;) visit(Oop::null);
      if (i < fresh_.rows.size() && !has_settled_.test(i)) visit(fresh_oop(i));
    }
  }
  template <class Visit>
  void for_each_settled(Visit visit) const {
    in_heap_.for_each(visit);
  }
  // Numbers the objects densely, below `dense_count()`, until the next one is added or settled.
  [[nodiscard]] std::size_t dense_index(Oop oop) const {
    return index_of(oop) + (is_fresh(oop) ? settled_.rows.size() : 0);
  }
  [[nodiscard]] std::size_t dense_count() const { return settled_.rows.size() + fresh_.rows.size(); }

  [[nodiscard]] std::size_t settled_rows() const { return settled_.rows.size(); }
  // The host memory that so many more settled rows would be the first to write to.
  [[nodiscard]] std::vector<std::span<const std::byte>> room_for(std::size_t rows) const;

  // --- For collectors.

  void begin_collection();

  // Makes the pointer name a settled object, and returns it.
  Oop settle(Oop& pointer) {
    if (is_fresh(pointer)) {
      const std::size_t index = index_of(pointer);
      pointer = has_settled_.test(index) ? settled_oop_of(index) : settle_row(index);
    }
    return pointer;
  }
  // What `settle` would give if the object has been settled; otherwise null, which no set of objects holds.
  [[nodiscard]] Oop if_settled(Oop oop) const {
    if (!is_fresh(oop)) return oop;
    return has_settled_.test(index_of(oop)) ? settled_oop_of(index_of(oop)) : Oop::null;
  }
  void leave_collection_set(Oop settled) { collection_set_.reset(settled); }
  // Before an evacuation, for an object that is not in it.
  void join_collection_set(Oop settled) {
    collection_set_.set(settled);
    collection_set_list_.push_back(settled);
  }
  // After an evacuation: takes out all that is still in it, and returns that.
  std::vector<Oop> empty_collection_set();

  // The settled objects that the evacuation under way has reached.
  [[nodiscard]] Bitmap<Oop>& forwarded() { return forwarded_; }

  // Lists the objects that this collection has settled among `settled_in_collection_set()`. No more may be settled
  // after it.
  void close_fresh();
  // These two close the fresh tier, and reclaim what was not forwarded of the collection set, or what is not marked.
  void end_evacuation();
  void end_full_collection(const Bitmap<Oop>& marked);

  // Reclaims one object. Its Oop may name another after the next collection, so no object that a collection can
  // still scan, dead ones on dirty cards included, may point at it.
  void release(Oop settled);

 private:
  static constexpr std::uint32_t kFreshBit = std::uint32_t{1} << 31U;
  static constexpr std::size_t kRowsAhead = 64;  // How far ahead of its writes the host is asked for rows.

  static constexpr std::size_t kIdCacheSize = std::size_t{1} << 14U;

  struct CachedId {
    ObjectId id;
    Oop oop;
  };

  struct Tier {
    FlatArray<Object> rows;
    FlatArray<std::uint32_t> root_counts;  // Of a fresh row that has been settled: its settled Oop instead.
    FlatArray<Oop> spilled;                // The pointers that do not fit their rows.
  };

  static std::size_t index_of(Oop oop) { return static_cast<std::uint32_t>(oop) & ~kFreshBit; }
  static Oop fresh_oop(std::size_t index) { return Oop{static_cast<std::uint32_t>(index) | kFreshBit}; }
  [[nodiscard]] Tier& tier_of(Oop oop) { return is_fresh(oop) ? fresh_ : settled_; }
  [[nodiscard]] const Tier& tier_of(Oop oop) const { return is_fresh(oop) ? fresh_ : settled_; }

  template <class AnyTier>
  static auto pointers_in(AnyTier& tier, std::size_t index) -> decltype(std::span(tier.spilled.begin(), 0)) {
    auto& object = tier.rows[index];
    const bool spilled = object.pointer_count > Object::kInlinePointers;
    return {spilled ? tier.spilled.begin() + object.spare() : object.inline_pointers.data(), object.pointer_count};
  }

  // A fresh row that has been settled needs no count of its own, so the new Oop takes its place.
  [[nodiscard]] Oop settled_oop_of(std::size_t index) const { return Oop{fresh_.root_counts[index]}; }
  Oop settle_row(std::size_t index) {
    const Oop oop = free_rows_.empty() ? add_settled_row() : free_rows_.pop_back();
    Object& object = settled_.rows[index_of(oop)];
    __builtin_prefetch(&object + kRowsAhead, 1);
    object = fresh_.rows[index];
    if (object.pointer_count > Object::kInlinePointers) settle_spilled_pointers(oop);
    settled_.root_counts[index_of(oop)] = fresh_.root_counts[index];
    fresh_.root_counts[index] = static_cast<std::uint32_t>(oop);
    has_settled_.set(index);
    in_heap_.set(oop);
    collection_set_.set(oop);
    return oop;
  }
  Oop add_settled_row() {
    settled_.rows.append_reserved();
    settled_.root_counts.append_reserved();
    return Oop{static_cast<std::uint32_t>(settled_.rows.size() - 1)};
  }

  Oop find_older(ObjectId id) {
    if (const auto number = static_cast<std::uint64_t>(id); number >= unbroken_first_id_ && number < next_id_) {
      const auto row = skipped_.row_of(fresh_.rows.size() + skipped_.count() - (next_id_ - number));
      return row ? fresh_oop(*row) : Oop::null;
    }
    const CachedId& cached = id_cache_[static_cast<std::uint64_t>(id) % kIdCacheSize];
    return cached.id == id && in_heap_.test(cached.oop) ? cached.oop : look_up(id);
  }
  Oop look_up(ObjectId id);
  void add_spilled_pointers(Object& object);
  void settle_spilled_pointers(Oop oop);
  void reserve_settled(std::size_t rows, std::size_t pointers);
  void append_fresh_roots(std::vector<Oop>& roots) const;
  void end_collection();
  void recycle();

  Tier fresh_;
  // The ids from `recent_first_id_` up to `next_id_` are the last fresh rows, none of them settled.
  std::uint64_t recent_first_id_ = 0;
  std::uint64_t unbroken_first_id_ = 0;  // The same, but some may have been skipped.
  std::uint64_t next_id_ = 0;
  std::uint64_t prepared_end_ = 0;
  AllocationNumber first_fresh_allocation_ = 0;
  SkippedAllocations skipped_;
  Bitmap<> has_settled_;

  Tier settled_;  // Row 0 stands for null.
  Bitmap<Oop> in_heap_;
  Bitmap<Oop> collection_set_;
  Bitmap<Oop> forwarded_;
  FlatArray<Oop> collection_set_list_;
  FlatArray<Oop> spill_owners_;  // In the order of their pointers.
  FlatArray<Oop> free_rows_;
  std::size_t released_rows_ = 0;  // Since the last recycling.
  std::size_t spill_after_recycling_ = 0;

  IdMap ids_;
  AllocationIndex allocation_index_;
  // Settled objects that were found since the last recycling. A program names a few old objects again and again.
  FlatArray<CachedId> id_cache_;
};

}  // namespace gcsim
