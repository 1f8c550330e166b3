#pragma once

#include <malloc.h>

namespace gcsim {

// The C library keeps small blocks that were freed, and makes no large block of them. This gives them back to the
// system.
inline void release_free_memory() { malloc_trim(0); }

}  // namespace gcsim
