#include "model/objects/mutator_checks.h"

#include <limits>
#include <utility>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/base/layout.h"
#include "model/base/limits.h"

namespace gcsim {

void reject(ObjectId id, std::string_view why) {
  throw InputError(fmt::format("object {} {}", static_cast<std::uint64_t>(id), why));
}

void reject_size(Bytes size, std::uint32_t slots) {
  throw InputError(fmt::format("an object of {} bytes with {} slots; expected a multiple of {} that is at least {}",
                               size.count, slots, kBytesPerWord, (kObjectHeaderSize + kSlotSize * slots).count));
}

void reject_slot(ObjectId id, const Object& object, std::uint32_t slot) {
  if (object.is_reference || object.pointer_count == 0) reject(id, fmt::format("has no slots, so no slot {}", slot));
  reject(id, fmt::format("has no slot {}; expected 0 to {}", slot, object.pointer_count - 1));
}

void reject_missing(const ObjectStore& objects, ObjectId id) {
  reject(id, objects.was_allocated(id)
                 ? "has been reclaimed; expected an object that is held, or reachable from one"
                 : "is not in the heap: it was never allocated, or has been reclaimed; expected a live object");
}

void check_new_object(const ObjectStore& objects, ObjectId id, Bytes size) {
  if (id == ObjectId::null) throw InputError("expected an id from 1: 0 stands for null");
  if (objects.was_allocated(id)) reject(id, "is allocated twice; expected a new id");
  if (size > kMaxObjectSize) {
    reject(id, fmt::format("is larger than any Java object; expected at most {} bytes", kMaxObjectSize.count));
  }
}

Duration check_work(std::uint64_t nanoseconds, Duration so_far) {
  if (std::cmp_greater(nanoseconds, (limits::kRunTime - so_far).count())) {
    throw InputError(fmt::format("expected the program to run for at most {} years", limits::kRunTime.count()));
  }
  return Duration{nanoseconds};
}

std::uint64_t check_classes(std::uint64_t loaded) {
  if (loaded > limits::kClasses) throw InputError(fmt::format("expected at most {} classes", limits::kClasses));
  return loaded;
}

Oop find_reference(ObjectStore& objects, ObjectId id) {
  const Oop oop = find_object(objects, id);
  if (!objects[oop].is_reference) reject(id, "is no reference; expected one that `ref` made");
  return oop;
}

void add_hold(ObjectStore& objects, ObjectId id) {
  std::uint32_t& holds = objects.root_count(find_object(objects, id));
  if (holds == std::numeric_limits<std::uint32_t>::max()) reject(id, "is held as many times as gcsim can count");
  ++holds;
}

}  // namespace gcsim
