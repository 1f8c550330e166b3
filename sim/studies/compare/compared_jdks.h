#pragma once

#include <span>

#include "sim/scenario/scenario_file.h"
#include "sim/studies/sweep/design.h"

namespace gcsim {

// Adds the JDKs of `compare.jdks` to the design as an axis, in place of the scenario's own. A collector that a JDK
// lacks is left out there, and so is an option that only other JDKs have; the study gets a note of each. If nothing
// names a JDK but the recording's, a collector that it lacks runs on the default one.
void add_compared_jdks(StudyDesign& design, ScenarioFile& file, std::span<const CollectorKind> collectors);

}  // namespace gcsim
