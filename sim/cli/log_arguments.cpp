#include "sim/cli/log_arguments.h"

#include <filesystem>

#include "sim/cli/options_files.h"

namespace gcsim {

void LogArguments::declare(Arguments& arguments) {
  arguments.operand("FILE", into(paths_), "A GC log, its rotated pieces in any order, or a folder of them.",
                    Occurs::at_least_once);
  arguments.option("--options-file", "FILE", into(options_files_),
                   "The options of the JVM that wrote the log, if the log has no header with them.",
                   Occurs::any_number);
  arguments.jvm_options(options_);
}

Logs LogArguments::read(const Console& console) {
  Logs logs = read_logs(paths_);
  console.warn(logs.warnings);
  const std::vector<std::string> from_files = options_in_files(options_files_, jdk_of(logs.runs.front()), console);
  options_.insert(options_.begin(), from_files.begin(), from_files.end());
  return logs;
}

LoggedSetup LogArguments::setup_of(const LoggedRun& run, const Console& console) const {
  LoggedSetup jvm = gcsim::setup_of(run, options_);
  console.warn(jvm.warnings);
  return jvm;
}

std::string name_of_logs(const Logs& logs) {
  const std::string name = std::filesystem::path(logs.runs.front().file).filename().string();
  return name.substr(0, name.find('.', 1));
}

}  // namespace gcsim
