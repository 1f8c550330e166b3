#pragma once

#include "model/base/layout.h"
#include "model/config/jdks/algorithms.h"

namespace gcsim {

// The words that a buffer keeps at its end.
constexpr Words size_of(Filler filler, const ObjectLayout& layout) {
  return filler == Filler::int_array ? layout.smallest_array() : layout.smallest_instance();
}

}  // namespace gcsim
