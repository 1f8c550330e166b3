#pragma once

// Which objects, and which of their pointers, lie on a run of cards.

#include <span>

#include "model/objects/object_store.h"
#include "model/spaces/card_table.h"

namespace gcsim {

// Those of `sorted`, which is in address order, that overlap the run.
std::span<const PlacedObject> objects_on(CardRun run, std::span<const PlacedObject> sorted, const ObjectStore& objects);

// What is scanned of an old object for a run of dirty cards. A store dirties the card of an array's slot,
// but that of an instance's header, so an instance is scanned past the run's end.
PointerRange pointers_on(CardRun run, const Object& object, const ObjectLayout& layout);

inline CardRun cards_under(const Object& object) {
  return {card_of(to_bytes(object.address())), cards_below(object.end()).end};
}

}  // namespace gcsim
