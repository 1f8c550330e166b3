#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/flags/jdk.h"
#include "sim/options/choices.h"
#include "sim/options/container_limits.h"
#include "sim/options/option_sources.h"

namespace gcsim {

struct PastedOptions : Remarks {
  std::vector<PlacedOption> options;  // In the order in which a JVM reads them.
  unsigned read_for = 0;              // The JDK that they are meant for.
  std::optional<Stated<unsigned>> named_jdk;
  std::optional<PlacedOption> needs_jdk_9;
  ContainerLimits limits;

  [[nodiscard]] std::vector<std::string> texts() const;
  // The modelled JDK that is nearest to `read_for`.
  [[nodiscard]] const Jdk& jdk() const { return read_for <= kJdk7.version ? kJdk7 : kJdk8; }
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
  // For this JDK, or else for the one that the files name, or else for 8.
  [[nodiscard]] PastedOptions options_for(std::optional<unsigned> jdk) const;
  // Whether a line is for only some of these JDKs.
  [[nodiscard]] bool tell_apart(JdkVersions jdks) const;

 private:
  struct File {
    Script script;
    Choices choices;
  };

  OptionSources sources_;
  std::vector<File> files_;
  Remarks remarks_;  // Those that do not depend on the JDK.
};

}  // namespace gcsim
