#pragma once

#include <vector>

#include "model/base/ids.h"
#include "model/objects/object_store.h"

namespace gcsim {

// What a program lets go of only when it hears that a reference was cleared. When that is depends on the collector, so
// a trace cannot place the drop itself.
class AwaitedReferences {
 public:
  // Holds both, unless the reference is cleared already.
  void keep(ObjectStore& objects, ObjectId id, ObjectId reference);
  void release_cleared(ObjectStore& objects);

 private:
  struct Kept {
    ObjectId id;
    ObjectId reference;
  };

  std::vector<Kept> kept_;
};

}  // namespace gcsim
