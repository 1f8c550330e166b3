#pragma once

// Running the user's program on a real JVM, to see whether a prediction holds.

#include <optional>
#include <string>
#include <vector>

#include "sim/studies/tune/tuning.h"

namespace gcsim {

// A `java` command, with the options that gcsim models taken out of it.
struct RealProgram {
  // Throws InputError unless the command is `java`, and names a program.
  explicit RealProgram(const std::vector<std::string>& command);

  // As the launcher tells it. Throws InputError if that cannot be run.
  [[nodiscard]] std::optional<unsigned> jdk() const;

  std::string launcher;
  OptionList gc_options;
  std::vector<std::string> other_options;
  std::vector<std::string> arguments;  // From the class or the jar on.
};

struct RealRun {
  int status = 0;
  std::optional<TriedRun> run{};  // From its log, if the program succeeded. It has only what a log can tell.
  std::vector<std::string> caveats{};
};

struct Confirmation {
  RealRun given;
  std::optional<RealRun> answer;  // Unless that is the given setting.
};

// Runs the program once under each setting, in the current folder. Its output goes to our standard error.
Confirmation confirm(const RealProgram& program, const Tuning& tuning, const Jdk& jdk);

}  // namespace gcsim
