#pragma once

// What the JDK and the container that files of options name mean for a JVM that gcsim models.

#include "sim/options/option_files.h"

namespace gcsim {

// The limits that a JVM with these options would go by. What keeps it from one is added to the caveats or warnings.
ContainerLimits heeded_limits(PastedOptions& pasted);

// Whether the files name no JDK, and have an argument that the one that they were read for is too old for.
bool is_for_unnamed_later_jdk(const PastedOptions& pasted);

// Adds a caveat if the options are meant for a JDK that is not the modelled one.
void note_other_jdk(PastedOptions& pasted);

}  // namespace gcsim
