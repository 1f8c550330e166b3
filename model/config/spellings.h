#pragma once

// The options that do not start with "-XX:", and other names for flags.

#include <optional>
#include <string_view>

#include "model/config/jdks/jdk.h"

namespace gcsim {

// These give back what has no other name.
std::string_view unaliased_flag(std::string_view name);
std::string_view unaliased_option(std::string_view option);

// The JDKs whose `java` takes the option. Nothing for a flag, a size or a ratio, and for what is no option at all.
std::optional<JdkSpan> jdks_with_option(std::string_view option);

// Whether it is one of those, and chooses no collector.
bool is_harmless_option(std::string_view option);

}  // namespace gcsim
