#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/config/jdks/jdk.h"

namespace gcsim {

// Those of the options that the JDK accepts, each read after those that were kept before it.
std::vector<std::string> options_known_to(const Jdk& jdk, std::span<const std::string> options);

}  // namespace gcsim
