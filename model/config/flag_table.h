#pragma once

// Every modelled flag. Parsing, help, sweep axes, the schema and the reference page all come from these rows.

#include <span>
#include <string_view>

#include "model/config/flag_spec.h"
#include "model/config/jvm_setup.h"

namespace gcsim {

struct FlagGroup {
  std::string_view title;
  std::span<const FlagSpec> flags;
};

// The members of `Flags`.
std::span<const FlagGroup> hotspot_flag_groups();
// Those, the flags that collectors declare for themselves, and those of estimator_flags.h.
std::span<const FlagGroup> flag_groups();

// Every group's flags, in order.
std::span<const FlagSpec> flag_table();

// Null if gcsim models no such flag.
const FlagSpec* find_flag(std::string_view name);
const FlagSpec& flag_of(FlagField field);

// Whether the JDK has the flag, and gcsim has that JDK's version of a collector that reads it.
bool is_modelled_on(const FlagSpec& flag, unsigned version);

// The values that a JDK starts from, before options and ergonomics.
Flags default_flags(const Jdk& jdk);

}  // namespace gcsim
