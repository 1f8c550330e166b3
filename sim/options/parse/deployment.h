#pragma once

#include "sim/options/parse/outline.h"

namespace gcsim {

// Adds what a Kubernetes manifest, a Compose file or other YAML or JSON says. Its containers are the arms of a branch.
void read_deployment(Script& script, const OutlineNode& root);

}  // namespace gcsim
