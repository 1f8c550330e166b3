#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "model/objects/object_store.h"
#include "model/spaces/card_table.h"

namespace gcsim {

// What has changed in the old generation since a concurrent marker last looked. The card table cannot say, because
// young collections clean it. The cards here decide what a pass costs, and the objects what it finds.
class ModUnionTable {
 public:
  struct Changes {
    std::vector<Oop> objects;
    CardTable cards;
    std::size_t card_count = 0;
  };

  // Between cycles it is off, and notes cards alone: those that the next cycle would find dirty.
  [[nodiscard]] bool is_on() const { return on_; }
  void turn_on() { on_ = true; }
  void turn_off(ObjectStore& objects) {
    on_ = false;
    take(objects);
  }

  void note(Oop oop, Object& object, CardRun cards) {
    if (on_ && !object.modified) {
      object.modified = true;
      changes_.objects.push_back(oop);
    }
    note(cards);
  }
  void note(CardRun cards) {
    changes_.cards.cover(cards.high());
    for (std::size_t card = cards.first; card < cards.end; ++card) {
      changes_.card_count += changes_.cards.is_dirty(card) ? 0 : 1;
      changes_.cards.dirty(card);
    }
  }
  // A collection cleans the card table. That matters only between cycles.
  void forget_cards() {
    if (on_) return;
    changes_.cards.clean_all();
    changes_.card_count = 0;
  }

  Changes take(ObjectStore& objects) {
    for (const Oop oop : changes_.objects) objects[oop].modified = false;
    return std::exchange(changes_, {});
  }

 private:
  bool on_ = false;
  Changes changes_;
};

}  // namespace gcsim
