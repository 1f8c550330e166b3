#pragma once

#include "model/config/ergonomics.h"

namespace gcsim {

// ParNew and CMS have no adaptive size policy.
void turn_off_size_policy(Ergonomics& jvm);

// Does nothing unless UseParNewGC is on.
void apply_par_new_ergonomics(Ergonomics& jvm);

}  // namespace gcsim
