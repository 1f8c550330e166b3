#pragma once

// Starting a JVM with one line of options.

#include <iterator>
#include <sstream>
#include <string>
#include <vector>

#include "model/base/input_error.h"
#include "model/config/resolve.h"

namespace gcsim {

inline ResolvedJvm resolve(const std::string& line, const Jdk& jdk = kJdk8, const Machine& machine = {}) {
  std::istringstream words(line);
  return resolve_jvm(std::vector<std::string>(std::istream_iterator<std::string>(words), {}), jdk, machine);
}

inline Flags flags_of(const std::string& line, const Jdk& jdk = kJdk8) { return resolve(line, jdk).setup.flags; }

inline std::string refusal(const std::string& line, const Jdk& jdk = kJdk8) {
  try {
    resolve(line, jdk);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

}  // namespace gcsim
