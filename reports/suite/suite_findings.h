#pragma once

#include <string>
#include <vector>

#include "reports/suite/suite.h"

namespace gcsim {

// Which setting to use in each group, by how much it cuts pause time, and at what risk.
std::vector<std::string> suite_findings(const Suite& suite);

}  // namespace gcsim
