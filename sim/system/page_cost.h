#pragma once

#include "model/base/units.h"

namespace gcsim {

// How long this machine takes over the first write to 4 KiB of fresh memory, mapped as a JVM maps its heap. It takes
// some hundredths of a second to find out, and other work on the machine does not change it.
Picoseconds measure_page_cost();

}  // namespace gcsim
