#include "model/references/awaited_references.h"

#include "model/objects/mutator_checks.h"

namespace gcsim {
namespace {

// Up to JDK 8, a phantom reference is enqueued with its referent still in it.
bool is_cleared(ObjectStore& objects, ObjectId reference) {
  Object& object = objects[find_reference(objects, reference)];
  return object.inactive || object.referent() == Oop::null;
}

}  // namespace

void AwaitedReferences::keep(ObjectStore& objects, ObjectId id, ObjectId reference) {
  find_object(objects, id);
  if (is_cleared(objects, reference)) return;
  add_hold(objects, id);
  add_hold(objects, reference);
  kept_.push_back({id, reference});
}

void AwaitedReferences::release_cleared(ObjectStore& objects) {
  std::erase_if(kept_, [&](const Kept& kept) {
    if (!is_cleared(objects, kept.reference)) return false;
    for (const ObjectId id : {kept.id, kept.reference}) remove_hold(objects, id, find_object(objects, id));
    return true;
  });
}

}  // namespace gcsim
