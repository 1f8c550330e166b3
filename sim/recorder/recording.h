#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "model/base/units.h"
#include "sim/recorder/trace_limits.h"

namespace gcsim {

struct RecordingProgress {
  std::uint64_t objects = 0;
  Bytes allocated;      // In the recorded JVM's layout.
  Bytes smallest_eden;  // That the trace serves.
};

struct RecordingRequest {
  std::vector<std::string> command;  // `java` and its arguments.
  std::filesystem::path trace;
  std::filesystem::path agent;
  std::optional<Bytes> smallest_eden;  // Without it, the step is as short as the time allows.
  bool lifetimes_only = false;
  std::function<void(const RecordingProgress&)> on_step;
  std::function<void()> on_failure;  // Called at once. The error itself is thrown when the program has ended.
};

struct RecordingResult : RecordingProgress {
  enum class Trace : std::uint8_t { none, partial, whole };

  Trace trace = Trace::none;        // None if the JVM never got as far as the program.
  std::filesystem::path file;       // The one requested, unless the trace is partial and that would lose an older file.
  std::filesystem::path set_aside;  // The new name of an older file that was not to be replaced, if there was one.
  int exit_status = 0;              // The program's.
  std::uint64_t vanished = 0;       // Objects whose last pointers are missing: see HeapReport.
};

// The agent that was built or installed with the gcsim in this folder. Without one, the error says what to install.
std::filesystem::path find_agent(const std::filesystem::path& program_folder);

// Runs the program to its end, on this process's standard streams, and writes its trace.
RecordingResult record_program(const RecordingRequest& request);

}  // namespace gcsim
