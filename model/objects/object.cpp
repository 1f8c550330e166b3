#include "model/objects/object.h"

#include <algorithm>

namespace gcsim {

void sort_by_address(std::vector<PlacedObject>& objects) {
  std::ranges::stable_sort(objects, {}, &PlacedObject::address);
}

}  // namespace gcsim
