#include "sim/studies/sweep/trace_checks.h"

#include <algorithm>
#include <iterator>

#include "sim/recorder/trace_limits.h"

namespace gcsim {
namespace {

std::optional<std::filesystem::file_time_type> time_written(const WorkloadSource& workload) {
  std::error_code error;
  if (!workload.is_file() || !std::filesystem::is_regular_file(workload.trace, error)) return std::nullopt;
  const auto time = std::filesystem::last_write_time(workload.trace, error);
  return error ? std::nullopt : std::optional(time);
}

std::vector<std::string> caveats_of_trace(const Setting& setting, const TraceInfo& info) {
  return trace_caveats(info, setting.scenario->workload.trace, setting.config->jdk);
}

}  // namespace

std::vector<std::string> TraceChecks::before_runs(const Setting& setting, bool heap_is_sized) {
  const WorkloadSource& workload = setting.scenario->workload;
  if (!workload.is_trace()) return {};
  const auto [found, is_new] = traces_.try_emplace(workload.identity());
  Seen& seen = found->second;
  if (is_new) seen = {time_written(workload), workload.peek()};
  if (heap_is_sized) require_fine_enough(seen.info, workload.trace, eden_to_serve(setting.config->geometry));
  return caveats_of_trace(setting, seen.info);
}

std::vector<std::string> TraceChecks::after_run(const Setting& setting, const EventSource& source,
                                                Bytes smallest_eden) const {
  const WorkloadSource& workload = setting.scenario->workload;
  std::vector<std::string> caveats = source.warnings();
  if (!workload.is_trace()) return caveats;
  const Seen& seen = traces_.at(workload.identity());
  // The manifest has the digest of what the trace held before.
  if (const auto written = time_written(workload); seen.written && written && written != seen.written) {
    throw InputError(workload.trace + ": this trace has changed while the study was reading it");
  }
  // The start of a pipe could not be read beforehand, and the end of any trace may show it to be partial.
  if (const TraceInfo info = source.info(); info != seen.info) {
    std::ranges::move(caveats_of_trace(setting, info), std::back_inserter(caveats));
  }
  if (const auto caveat = judge_shrunk_eden(seen.info, workload.trace, smallest_eden)) caveats.push_back(*caveat);
  return caveats;
}

}  // namespace gcsim
