#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/config/jvm_setup.h"
#include "model/config/options.h"

namespace gcsim {

struct ResolvedJvm {
  JvmSetup setup;
  std::map<std::string_view, FlagOrigin> origins;  // By name, for every modelled flag that the JDK or gcsim has.
  std::vector<std::string> warnings;
  std::vector<std::string> caveats;          // Where a real JVM with these options would do otherwise than the model.
  std::vector<std::string> changing_counts;  // Those of the caveats that are known to change counts.
};

// Does what a JVM does once it has read its options: picks a collector and sizes the heap. Throws InputError if the JVM
// would refuse to start.
ResolvedJvm resolve_jvm(const Request& request, const Machine& machine = {});

inline ResolvedJvm resolve_jvm(std::span<const std::string> options, const Jdk& jdk = kDefaultJdk,
                               const Machine& machine = {}) {
  return resolve_jvm(parse_options(options, jdk), machine);
}

}  // namespace gcsim
