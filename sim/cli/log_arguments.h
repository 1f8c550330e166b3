#pragma once

#include <string>
#include <vector>

#include "sim/cli/command.h"
#include "sim/logs/logged_setup.h"
#include "sim/logs/read_logs.h"

namespace gcsim {

// Real logs, and the options of the JVM that wrote them, for `log` and `fit`.
class LogArguments {
 public:
  void declare(Arguments& arguments);

  [[nodiscard]] Logs read(const Console& console);
  [[nodiscard]] LoggedSetup setup_of(const LoggedRun& run, const Console& console) const;

 private:
  std::vector<std::string> paths_;
  std::vector<std::string> options_files_;
  std::vector<std::string> options_;
};

// The first file's name, up to its first dot.
std::string name_of_logs(const Logs& logs);

}  // namespace gcsim
