#include "model/spaces/card_scanning.h"

#include <algorithm>
#include <cstdint>

namespace gcsim {

std::span<const PlacedObject> objects_on(CardRun run, std::span<const PlacedObject> sorted,
                                         const ObjectStore& objects) {
  auto first = std::ranges::lower_bound(sorted, to_words(run.low()), {}, &PlacedObject::address);
  if (first != sorted.begin() && objects[first[-1].oop].end() > to_words(run.low())) --first;
  const auto past_run = [&](const PlacedObject& placed) { return placed.address >= to_words(run.high()); };
  return {first, std::find_if(first, sorted.end(), past_run)};
}

PointerRange pointers_on(CardRun run, const Object& object, const ObjectLayout& layout) {
  if (object.is_reference) {
    std::uint32_t first = 0;
    while (first < object.pointer_count && object.place_of(first, layout) < run.low()) ++first;
    return {first, object.pointer_count};
  }
  const auto slots_below = [&](Bytes place) {
    return static_cast<std::uint32_t>(
        std::min<std::uint64_t>(excess(place, object.place_of(0, layout)) / layout.slot, object.pointer_count));
  };
  return {slots_below(run.low()), object.is_instance ? object.pointer_count : slots_below(run.high())};
}

}  // namespace gcsim
