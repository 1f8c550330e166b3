#pragma once

#include <cstddef>

#include "model/collectors/cms/mod_union_table.h"
#include "model/collectors/generational/generational_heap.h"

namespace gcsim {

// CMS's barrier also tells the marker what has changed.
class CmsHeap final : public GenerationalHeap {
 public:
  using GenerationalHeap::GenerationalHeap;

  // Its marking starts from the whole young generation.
  [[nodiscard]] bool marks_from_dead_objects() const override { return true; }
  void on_store(const Store& store) override {
    if (is_young(store.holder)) return;
    const std::size_t card = dirty_card_for(store);
    mod_union.note(store.holder, objects[store.holder], {card, card + 1});
  }

  void reset_cards(Address old_top) override {
    GenerationalHeap::reset_cards(old_top);
    mod_union.forget_cards();
    if (!young_is_empty()) mod_union.note(cards_below(old_top));
  }

  ModUnionTable mod_union;
};

}  // namespace gcsim
