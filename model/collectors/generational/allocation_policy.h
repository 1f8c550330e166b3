#pragma once

#include <optional>

#include "model/collectors/generational/generational_pauses.h"

namespace gcsim {

// Where Serial and CMS put an object that has missed its TLAB, and which pauses they ask for on the way. Nothing means
// OutOfMemoryError. Models GenCollectorPolicy::mem_allocate_work and satisfy_failed_allocation.
std::optional<Address> allocate_or_collect(GenerationalPauses& pauses, Words size);

}  // namespace gcsim
