#include "sim/cli/options_files.h"

#include "sim/logs/options_file.h"

namespace gcsim {

std::vector<std::string> options_in_files(std::span<const std::string> paths, const Jdk& jdk, const Console& console) {
  std::vector<std::string> options;
  for (const std::string& path : paths) {
    const PastedOptions pasted = read_options_file(path, jdk);
    console.warn(pasted.warnings);
    options.insert(options.end(), pasted.options.begin(), pasted.options.end());
  }
  return options;
}

}  // namespace gcsim
