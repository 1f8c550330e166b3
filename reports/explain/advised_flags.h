#pragma once

// Advice must not name a flag with which the run's JVM would not start.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/config/jdks/flag_lives.h"

namespace gcsim {

using Sentences = std::vector<std::string>;

// Every flag of HotSpot's that advice can name.
std::span<const std::string_view> advised_flags();

// Those of the sentences that are not empty, and name only flags that each of these JDKs has.
Sentences fit_for(JdkSpan jdks, Sentences sentences);
// The same, with blanks between them.
std::string paragraph_for(JdkSpan jdks, Sentences sentences);

}  // namespace gcsim
