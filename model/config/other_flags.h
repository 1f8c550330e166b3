#pragma once

// The -XX flags that are not in the flag table, and what to say of one that a JDK lacks.

#include <string>
#include <string_view>

#include "model/config/jdks/jdk.h"

namespace gcsim {

// A setting is what follows "-XX:": +Name, -Name or Name=value.
std::string_view flag_name_in(std::string_view setting);

// Whether any modelled JDK knows it.
bool is_real_flag(std::string_view name);
// Real, and it changes little or nothing that the modelled collectors do. A trace already shows whatever such a flag
// for compilers, threads or classes does to a program.
bool is_harmless_flag(std::string_view name);

// ZGC, Shenandoah or Epsilon, if the flag selects or tunes that collector. Otherwise empty.
std::string_view missing_collector_of(std::string_view name);

// Says that no JDK has this flag, and suggests the nearest that this one has.
std::string unknown_flag_message(std::string_view name, const Jdk& jdk);
// Says that this JDK lacks the flag or the option, and which ones have it.
std::string absent_flag_message(std::string_view name, const Jdk& jdk);
std::string absent_option_message(JdkSpan having, const Jdk& jdk);

}  // namespace gcsim
