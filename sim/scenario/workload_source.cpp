#include "sim/scenario/workload_source.h"

#include <filesystem>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "sim/recorder/bundled_trace.h"

namespace gcsim {

bool WorkloadSource::is_file() const { return is_trace() && !is_bundled_trace(trace); }

std::string WorkloadSource::identity() const {
  return is_trace() ? fmt::format("trace {} {}", format ? static_cast<int>(*format) : -1, trace) : description;
}

std::unique_ptr<EventSource> WorkloadSource::open(std::uint64_t seed) const {
  if (!is_trace()) return generate(seed);
  return open_trace(file_of_trace(trace), format);
}

TraceInfo WorkloadSource::peek() const {
  std::error_code ignored;
  return is_trace() && !std::filesystem::is_other(trace, ignored) ? open(0)->info() : TraceInfo{};
}

void WorkloadSource::require_readable(bool more_than_once) const {
  if (!is_file()) return;
  std::error_code ignored;
  if (!std::filesystem::exists(trace, ignored)) {
    throw InputError(trace + ": no such file; expected the trace that `workload.trace` names");
  }
  if (more_than_once && std::filesystem::is_other(trace, ignored)) {
    throw InputError(trace + ": a pipe can be read only once; expected a file, for a study of several runs");
  }
}

std::optional<std::string> WorkloadSource::warning_about_seeds() const {
  if (!is_trace()) return std::nullopt;
  return "a trace is the same under every seed, so its replications are identical";
}

}  // namespace gcsim
