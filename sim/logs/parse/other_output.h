#pragma once

#include <string_view>

#include "sim/logs/base/log_entry.h"

namespace gcsim {

// Whether other logging options add the line, behind whatever prefix. It then tells at most the JDK's version.
bool read_other_output(std::string_view line, LogSegment& segment);

}  // namespace gcsim
