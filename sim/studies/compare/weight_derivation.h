#pragma once

#include "sim/engine/derivation.h"

namespace gcsim {

// Runs that differ only in their weight are identical until the promotion average first decides differently. So one of
// them is simulated. Each of the others keeps its own average of that run's samples, asks it every question that the
// simulated average was asked, and takes over the records for as long as the answers agree.
Derivation weight_derivation();

}  // namespace gcsim
