#pragma once

// Advice must not name a flag with which the run's JVM would not start.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/config/jdks/flag_lives.h"

namespace gcsim {

// Every flag of HotSpot's that advice can name.
std::span<const std::string_view> advised_flags();

// Those of the sentences that are not empty, and name only flags that each of these JDKs has.
std::vector<std::string> fit_for(JdkSpan jdks, std::vector<std::string> sentences);

}  // namespace gcsim
