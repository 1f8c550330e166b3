#pragma once

#include "model/base/bitmap.h"
#include "model/objects/object_store.h"
#include "model/references/tracer.h"

namespace gcsim {

// The objects that one marking has found alive. Only a settled object can be marked.
class Marks final : public Liveness {
 public:
  // Objects outside the span count as alive, and are not followed.
  Marks(const ObjectStore& objects, Span span) : objects_(objects), skips_collection_set_(span == Span::old) {}

  [[nodiscard]] bool is_outside(Oop object) const {
    return skips_collection_set_ && objects_.in_collection_set(object);
  }
  [[nodiscard]] bool is_alive(Oop object) const override {
    return is_outside(object) || bits.test(objects_.if_settled(object));
  }

  // Makes room for every object that there is now.
  void cover() { bits.cover(objects_.dense_count()); }
  // For an object that enters the span while it is being marked, and so is taken to be alive.
  void mark_new(Oop settled) {
    cover();
    bits.set(settled);
  }

  Bitmap<Oop> bits;

 private:
  const ObjectStore& objects_;
  bool skips_collection_set_;
};

}  // namespace gcsim
