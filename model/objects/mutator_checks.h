#pragma once

// What no program could do to its objects. Each check throws an InputError that says what was expected.

#include <cstdint>
#include <string_view>

#include "model/base/ids.h"
#include "model/base/layout.h"
#include "model/objects/object_store.h"

namespace gcsim {

[[noreturn]] void reject(ObjectId id, std::string_view why);
[[noreturn]] void reject_size(Bytes size, std::uint32_t slots);
[[noreturn]] void reject_slot(ObjectId id, const Object& object, std::uint32_t slot);
[[noreturn]] void reject_missing(const ObjectStore& objects, ObjectId id);

constexpr bool is_possible_size(Bytes size, std::uint32_t slots) {
  return size.count % kBytesPerWord == 0 && size >= kObjectHeaderSize + kSlotSize * slots;
}

inline void check_size(Bytes size, std::uint32_t slots) {
  if (!is_possible_size(size, slots)) [[unlikely]] {
    reject_size(size, slots);
  }
}

void check_new_object(const ObjectStore& objects, ObjectId id, Bytes size);

[[gnu::always_inline]] inline void check_slot(ObjectId id, const Object& object, std::uint32_t slot) {
  if (slot >= object.pointer_count || object.is_reference) [[unlikely]] {
    reject_slot(id, object, slot);
  }
}

// Returns the time.
Duration check_work(std::uint64_t nanoseconds, Duration so_far);
std::uint64_t check_classes(std::uint64_t loaded);

inline Oop find_object(ObjectStore& objects, ObjectId id) {
  const Oop oop = objects.find(id);
  if (oop == Oop::null) [[unlikely]] {
    reject_missing(objects, id);
  }
  return oop;
}

Oop find_reference(ObjectStore& objects, ObjectId id);

void add_hold(ObjectStore& objects, ObjectId id);

[[gnu::always_inline]] inline void remove_hold(ObjectStore& objects, ObjectId id, Oop oop) {
  std::uint32_t& holds = objects.root_count(oop);
  if (holds == 0) [[unlikely]] {
    reject(id, "is not held, so it cannot be dropped");
  }
  --holds;
}

}  // namespace gcsim
