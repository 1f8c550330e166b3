#pragma once

#include <string>

#include "model/events/records.h"

namespace gcsim {

// What JDK 7 and 8 print under -XX:+PrintTLAB.
std::string tlab_lines(const TlabRecord& tlabs);

}  // namespace gcsim
