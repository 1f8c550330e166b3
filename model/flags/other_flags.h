#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gcsim {

// What gcsim makes of a -XX flag that is not in the flag table.
enum class OtherFlag : std::uint8_t {
  harmless,    // Real, and as given it changes nothing that the modelled collectors do.
  unmodelled,  // Real, and a JVM would collect differently.
  missing_collector,
  unknown,
};

// A setting is what follows "-XX:": +Name, -Name or Name=value.
std::string_view flag_name_in(std::string_view setting);
OtherFlag classify_other_flag(std::string_view setting);

std::vector<std::string_view> unmodelled_flag_names();

// Whether an option that does not start with "-XX:" is one that `java` takes and that leaves collections alone.
bool is_harmless_option(std::string_view option);

// Says that no JVM has this flag, and suggests the nearest that one has.
std::string unknown_flag_message(std::string_view name);

}  // namespace gcsim
