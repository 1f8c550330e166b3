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

// Real logs, and the options of the JVM that wrote them, for `log`, `fit` and `calibrate`.
class LogArguments {
 public:
  LogArguments() = default;
  // For a command that has declared them itself.
  LogArguments(std::vector<std::string> paths, OptionSources sources)
      : paths_(std::move(paths)), sources_(std::move(sources)) {}

  // The logs are operands, unless they are the values of this option.
  void declare(Arguments& arguments, const std::string& option = "");

  [[nodiscard]] bool has_files() const { return !paths_.empty(); }
  [[nodiscard]] bool has_options() const { return !sources_.files.empty() || !sources_.typed.empty(); }
  [[nodiscard]] Logs read(const Console& console);
  [[nodiscard]] LoggedSetup setup_of(const LoggedRun& run, const Console& console) const;

 private:
  std::vector<std::string> paths_;
  OptionSources sources_;
  std::map<std::pair<unsigned, unsigned>, PastedOptions> options_;  // By the JDKs that can have written a log.
};

// The JVM with most collections. If there are others, it adds a caveat.
LoggedRun& longest_run(Logs& logs);

// The first file's name, up to its first dot.
std::string name_of_logs(const Logs& logs);

}  // namespace gcsim
