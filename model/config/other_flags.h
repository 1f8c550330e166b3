#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "model/config/jdks/jdk.h"

namespace gcsim {

// What gcsim makes of a -XX flag that is not in the flag table.
enum class OtherFlag : std::uint8_t {
  harmless,    // Real, and it changes nothing that the modelled collectors do.
  unmodelled,  // See unmodelled_flags.h.
  obsolete,    // This JDK ignores it.
  later,       // Harmless, but neither JDK 7 nor JDK 8 has it.
  missing_collector,
  unknown,
};

// A setting is what follows "-XX:": +Name, -Name or Name=value.
std::string_view flag_name_in(std::string_view setting);
OtherFlag classify_other_flag(std::string_view name, const Jdk& jdk);

// G1, ZGC, Shenandoah or Epsilon, if the flag selects that collector or, but for G1, tunes it. Otherwise empty.
std::string_view missing_collector_of(std::string_view name);

// Whether an option that does not start with "-XX:" is one that `java` takes and that leaves collections alone.
bool is_harmless_option(std::string_view option);

// Says that no JVM has this flag, and suggests the nearest that one has.
std::string unknown_flag_message(std::string_view name);

}  // namespace gcsim
