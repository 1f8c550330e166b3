#pragma once

// What the JDK and the container that files of options name mean for a JVM that gcsim models.

#include "model/config/options.h"
#include "sim/options/option_files.h"

namespace gcsim {

// The limits that a JVM with these options would go by. What keeps it from one is added to the caveats or warnings.
ContainerLimits heeded_limits(PastedOptions& pasted);

// Whether the files name or need a JDK that is not the modelled one.
bool is_for_other_jdk(const PastedOptions& pasted);

// Adds a caveat if they do. `request` is of all the options that the JVM gets.
// Returns whether they name one that would choose G1.
bool note_other_jdk(PastedOptions& pasted, const Request& request, const Machine& machine);

}  // namespace gcsim
