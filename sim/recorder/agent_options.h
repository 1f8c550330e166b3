#pragma once

// What `gcsim record` tells the agent that it loads into a JVM.

#include <cstdint>
#include <cstdlib>
#include <locale>
#include <optional>
#include <sstream>
#include <string>

#include <sys/stat.h>

namespace gcsim {

// The JVM reads this variable after all its other options.
inline constexpr const char* kLastOptionsVariable = "_JAVA_OPTIONS";
// The options that gcsim has added, to that variable or to the command, to choose the collector.
inline constexpr const char* kAddedOptionsVariable = "GCSIM_ADDED_JAVA_OPTIONS";

// Empty if it is not set.
inline std::string environment_variable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

// Tells one open pipe from another. 0 if the descriptor is not a pipe.
inline std::uint64_t pipe_behind(int descriptor) {
  struct stat status {};
  return fstat(descriptor, &status) == 0 && S_ISFIFO(status.st_mode) ? status.st_ino : 0;
}

struct AgentOptions {
  int descriptor = -1;
  std::uint64_t pipe = 0;  // The one that reports go to.
  std::uint64_t granularity_bytes = 0;
  bool graph = true;
  bool may_lengthen_step = false;  // The granularity is then only the first.

  // Not in a JVM to which the program has handed its own options, nor once the program has closed the descriptor.
  [[nodiscard]] bool has_pipe() const { return pipe != 0 && pipe_behind(descriptor) == pipe; }

  // Without spaces, since a program may pass its options through a shell.
  [[nodiscard]] std::string spell() const {
    return std::to_string(descriptor) + ',' + std::to_string(pipe) + ',' + std::to_string(granularity_bytes) + ',' +
           (graph ? '1' : '0') + ',' + (may_lengthen_step ? '1' : '0');
  }

  static std::optional<AgentOptions> parse(const std::string& text) {
    AgentOptions options;
    char comma = 0;
    std::istringstream fields(text);
    fields.imbue(std::locale::classic());
    fields >> options.descriptor >> comma >> options.pipe >> comma >> options.granularity_bytes >> comma >>
        options.graph >> comma >> options.may_lengthen_step;
    return fields ? std::optional(options) : std::nullopt;
  }
};

}  // namespace gcsim
