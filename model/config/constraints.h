#pragma once

#include "model/config/ergonomics.h"

namespace gcsim {

// Throws InputError if the final values of flags that all collectors share disagree, and the JDK does not mend that.
void check_constraints(Ergonomics& jvm);

}  // namespace gcsim
