#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "model/flags/jdk.h"

namespace gcsim {

struct PastedOptions {
  std::vector<std::string> options;
  std::vector<std::string> warnings;
  std::vector<std::string> caveats;  // Where a JVM started from this file might get other options.
};

// Takes the -X and -XX options, in order, out of whatever wraps them: a jvm.options file, a script, a deployment file,
// a command line or a log's header. Nothing is run and no variable is expanded. Throws InputError, with the file and
// the line, if an option is bad or there is none.
PastedOptions read_options_file(const std::filesystem::path& path, const Jdk& jdk);

// The -X and -XX options in one line of such a file, unchecked.
std::vector<std::string> options_in_line(std::string_view line, const Jdk& jdk);

}  // namespace gcsim
