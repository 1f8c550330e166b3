#pragma once

// How a file becomes options. parse/ reads it once, into a Script (script.h) of statements and branches:
//   plain_text, templates   decode it, and take one arm of each branch of a template;
//   outline, deployment     read YAML and JSON;
//   tokens, script_parser   read all else, with dockerfile for a Dockerfile's instructions;
//   statements              sorts the words of one command, for both.
// interpret/ then goes through the Script, once for each JDK that is asked about:
//   interpreter             carries out the statements, with variables;
//   arm_chooser             takes an arm of each branch, by the user's --take, conditions and relevance;
//   started_jvm             picks the java command, or else the loose options;
//   launcher                reads those words as java does, with argument_file.
// The ledger holds all that looks like an option from the start, and reports what has not reached the JVM at the end.
// That is the net under every guess: where a file needs more of a shell than there is here, add a caveat.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/config/jdks/jdks.h"
#include "sim/options/base/container_limits.h"
#include "sim/options/base/option_sources.h"
#include "sim/options/parse/choices.h"

namespace gcsim {

struct PastedOptions : Diagnostics {
  std::vector<PlacedOption> options;  // In the order in which a JVM reads them.
  unsigned read_for = 0;              // The JDK that they are meant for.
  std::optional<Stated<unsigned>> named_jdk;
  std::optional<PlacedOption> needs_jdk_9;
  ContainerLimits limits;

  [[nodiscard]] std::vector<std::string> texts() const;
  // The file and line of the last option that turns a collector on, unless that was typed.
  [[nodiscard]] std::optional<std::string> collector_source() const;
  // The modelled JDK that is nearest to `read_for`.
  [[nodiscard]] const Jdk& jdk() const { return nearest_jdk(read_for); }
  // Throws an InputError with the caveats after the message, since a wrong guess may be its cause.
  [[noreturn]] void fail(const std::string& message) const;
};

// Takes the -X and -XX options out of whatever wraps them: a jvm.options file, a script, a deployment file, a command
// line or a log's header. Nothing is run. What is wrong is an InputError, with the file and the line.
class OptionFiles {
 public:
  // Reads each file once, so it may be a pipe.
  explicit OptionFiles(OptionSources sources);

  // `assumed` decides any branch on the JDK's version on the way to the name.
  [[nodiscard]] std::optional<Stated<unsigned>> named_jdk(unsigned assumed) const;
  // For this JDK, or else for the one that the files name, or else for the default one.
  [[nodiscard]] PastedOptions options_for(std::optional<unsigned> jdk) const;
  // Whether a line is for only some of these JDKs.
  [[nodiscard]] bool tell_apart(JdkSpan versions) const;

 private:
  struct File {
    Script script;
    Choices choices;
  };

  OptionSources sources_;
  std::vector<File> files_;
  Diagnostics diagnostics_;  // Those that do not depend on the JDK.
};

bool turns_on_collector(const std::string& option);

}  // namespace gcsim
