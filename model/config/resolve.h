#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/config/jvm_setup.h"

namespace gcsim {

enum class FlagOrigin : std::uint8_t {
  by_default,
  user,
  ergonomics,  // Chosen by the JVM, or given by the user and then adjusted.
};

constexpr std::string_view name_of(FlagOrigin origin) {
  return origin == FlagOrigin::by_default ? "default" : origin == FlagOrigin::user ? "user" : "ergonomics";
}

struct ResolvedJvm {
  JvmSetup setup;
  std::map<std::string_view, FlagOrigin> origins;  // By name, for every modelled flag that the JDK or gcsim has.
  std::vector<std::string> warnings;
  std::vector<std::string> caveats;          // Where a real JVM with these options would do otherwise than the model.
  std::vector<std::string> changing_counts;  // Those of the caveats that are known to change counts.
};

// Does what a JVM does as it starts: reads options as `java` spells them, picks a collector and sizes the heap.
// Throws InputError if an option is bad, or if the JVM would refuse to start.
ResolvedJvm resolve_jvm(std::span<const std::string> options, const Jdk& jdk = kJdk8, const Machine& machine = {});

}  // namespace gcsim
