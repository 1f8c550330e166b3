#include "model/collectors/generational/generational_heap.h"

#include <algorithm>
#include <utility>

namespace gcsim {

Heap::Heap(const HeapGeometry& geometry)
    : eden(Space::of({}, to_words(geometry.initial_eden()))),
      from(Space::of(eden.end, to_words(geometry.initial_survivor))),
      to(Space::of(from.end, to_words(geometry.initial_survivor))) {
  cards.cover(geometry.old.initial);
}

void Heap::note_write(Ref holder, std::uint32_t index, Ref target) {
  Object& object = objects[holder];
  const std::size_t card = card_of(index == kHeader ? to_bytes(object.address()) : object.place_of(index));
  cards.dirty(card);
  mod_union.note(holder, object, {card, card + 1});
  if (objects.is_young(target)) list_as_remembered(holder, object);
}

std::vector<Resident> Heap::take_remembered() {
  std::vector<Resident> taken = std::exchange(remembered_, {});
  std::erase_if(taken, [this](const Resident& resident) { return !objects.contains(resident.ref); });
  for (const Resident& resident : taken) objects[resident.ref].remembered = false;
  // Merging suits a list that is mostly in order already.
  std::ranges::stable_sort(taken, {}, &Resident::address);
  return taken;
}

void Heap::reset_cards(Address old_top) {
  static_cast<void>(take_remembered());
  cards.clean_all();
  mod_union.forget_cards();
  if (eden.empty() && from.empty() && to.empty()) return;

  cards.dirty(cards_below(old_top));
  mod_union.note(cards_below(old_top));
  for (const Ref holder : old_objects) {
    if (std::ranges::any_of(objects.pointers(holder), [this](Ref target) { return objects.is_young(target); })) {
      list_as_remembered(holder, objects[holder]);
    }
  }
}

void Heap::sort_old_objects() {
  const auto address_of = [this](Ref ref) { return objects[ref].address(); };
  if (std::ranges::is_sorted(old_objects, {}, address_of)) return;
  std::vector<Resident> residents;
  residents.reserve(old_objects.size());
  for (const Ref ref : old_objects) residents.push_back({address_of(ref), ref});
  std::ranges::stable_sort(residents, {}, &Resident::address);
  std::ranges::transform(residents, old_objects.begin(), &Resident::ref);
}

}  // namespace gcsim
