#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "sim/cli/command.h"
#include "sim/logs/read_logs.h"
#include "sim/logs/replay/logged_setup.h"
#include "sim/options/option_files.h"

namespace gcsim {

// Real logs, and the options of the JVM that wrote them, for `log` and `fit`.
class LogArguments {
 public:
  void declare(Arguments& arguments);

  [[nodiscard]] Logs read(const Console& console);
  [[nodiscard]] LoggedSetup setup_of(const LoggedRun& run, const Console& console) const;

 private:
  std::vector<std::string> paths_;
  OptionSources sources_;
  std::map<std::pair<unsigned, unsigned>, PastedOptions> options_;  // By the JDKs that can have written a log.
};

// The first file's name, up to its first dot.
std::string name_of_logs(const Logs& logs);

}  // namespace gcsim
