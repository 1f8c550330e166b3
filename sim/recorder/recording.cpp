#include "sim/recorder/recording.h"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "sim/recorder/heap_report.h"
#include "sim/recorder/java_command.h"
#include "sim/recorder/recording_file.h"
#include "sim/recorder/trace_builder.h"
#include "sim/recorder/watched_process.h"
#include "sim/system/output_file.h"
#include "sim/system/page_cost.h"
#include "sim/traces/create_trace.h"
#include "sim/traces/events/limits.h"
#include "sim/traces/open_trace.h"

namespace gcsim {
namespace {

Bytes first_step_of(const RecordingRequest& request) {
  return request.smallest_eden.value_or(kFirstSmallestEden) / steps_per_eden(request.lifetimes_only);
}

// A recording cannot be made again, so an older file gives way only to a whole one.
std::filesystem::path first_free_name(const std::filesystem::path& wanted) {
  const std::filesystem::path older = behind_links(wanted);
  std::filesystem::path name = wanted;
  for (int number = 1; is_regular_file(name); ++number) {
    name = older.parent_path() / fmt::format("partial-{}-{}", number, wanted.filename().string());
  }
  return name;
}

// A scenario, say, or a source file.
bool holds_other_content(const std::filesystem::path& path) {
  return would_replace_content(path) && !info_of_trace(path);
}

// Finds a bad name or folder before the program starts.
void check_output(const std::filesystem::path& trace) {
  // Unfinished, it leaves no file; but it would use up a pipe.
  if (std::error_code ignored; !is_fifo(trace, ignored)) create_trace(trace);
  if (const std::filesystem::path target = behind_links(trace);
      !is_named_as_trace(target) && holds_other_content(trace)) {
    throw InputError(
        fmt::format("{}: this is a link to {}, which is not a trace and would be lost; choose another output",
                    trace.string(), target.string()));
  }
}

TraceInfo info_of(const RecordingRequest& request, const HeapReport& first, Picoseconds page_cost) {
  TraceInfo info{.version = TraceVersion::shapes,
                 .jdk = jdk_of(first.jvm),
                 .processors = std::min(first.processors, limits::kProcessors),
                 .page_cost = std::min(page_cost, limits::kPageCost),
                 .death_granularity = first.step,
                 .lifetimes_only = request.lifetimes_only,
                 .notes = {{std::string(kJvmNote), first.jvm}}};
  if (first.archived_objects > 0) info.archive = {first.archived_objects, first.archive_size};
  return info;
}

// A JVM shuts down in good order after a signal, with status 128 + N, and after an exception has ended `main`, with 1.
bool ran_to_its_end(HeapReport::Occasion last, int exit_status) {
  if (WatchedProcess::was_interrupted()) return false;
  if (last == HeapReport::Occasion::threads_end) return exit_status == 0;
  return last == HeapReport::Occasion::exit_call &&
         (exit_status <= ChildProcess::kSignalled || exit_status >= ChildProcess::kSignalled + NSIG);
}

// Makes the writer at the first report, and returns the occasion of the last.
HeapReport::Occasion write_reports(const RecordingRequest& request, Picoseconds page_cost, std::FILE* pipe,
                                   std::optional<RecordingFile>& writer, RecordingResult& result) {
  TraceBuilder builder;
  auto last_occasion = HeapReport::Occasion::routine;
  // A process that the program has left behind may keep the pipe open.
  for (HeapReport report; !report.is_last() && receive(report, pipe);) {
    if (!writer) {
      result.file = first_free_name(request.trace);
      writer.emplace(result.file, info_of(request, report, page_cost));
    }
    writer->write(builder.add(report), report.step);
    result.smallest_eden = smallest_eden_for(writer->info());
    last_occasion = report.occasion;
    result.vanished += report.vanished.size();
    for (const Activity& activity : report.activities) {
      if (activity.kind != Activity::Kind::allocation) continue;
      result.allocated += Bytes{activity.amount};
      ++result.objects;
    }
    if (request.on_step && !report.is_last()) request.on_step(result);
  }
  return last_occasion;
}

}  // namespace

std::filesystem::path find_agent(const std::filesystem::path& program_folder) {
  for (const std::filesystem::path& folder : {program_folder, program_folder.parent_path() / "lib/gcsim"}) {
    if (std::filesystem::path agent = folder / "libgcsim_agent.so"; exists(agent)) return agent;
  }
  throw std::runtime_error(
      "this gcsim was built without a JDK, so it cannot record: install JDK 11 or later (on Debian and Ubuntu, "
      "default-jdk-headless), then run CMake and build again");
}

RecordingResult record_program(const RecordingRequest& request) {
  check_output(request.trace);
  const Picoseconds page_cost = measure_page_cost();
  WatchedProcess jvm([&](int pipe) {
    return with_agent(request.command, request.agent,
                      {.descriptor = pipe,
                       .pipe = pipe_behind(pipe),
                       .granularity_bytes = first_step_of(request).count,
                       .graph = !request.lifetimes_only,
                       .may_lengthen_step = !request.smallest_eden});
  });
  RecordingResult result;
  std::optional<RecordingFile> writer;
  auto last_occasion = HeapReport::Occasion::routine;
  try {
    last_occasion = write_reports(request, page_cost, jvm.pipe(), writer, result);
  } catch (const std::exception&) {
    // Without its pipe the agent stops, and the program runs on.
    if (request.on_failure) request.on_failure();
    jvm.wait();
    throw;
  }

  result.exit_status = jvm.wait();
  if (!writer) return result;
  const bool is_whole = ran_to_its_end(last_occasion, result.exit_status);
  writer->finish(!is_whole);
  result.trace = is_whole ? RecordingResult::Trace::whole : RecordingResult::Trace::partial;
  if (is_whole && result.file != request.trace) {
    const std::filesystem::path older = behind_links(request.trace);
    // The launcher, too, exits in good order when it finds no main class.
    const bool may_have_failed = result.exit_status != 0 && would_replace_content(older);
    if (may_have_failed || holds_other_content(older)) result.set_aside = set_aside(older);
    replace_file(older, result.file);
    result.file = request.trace;
  }
  return result;
}

}  // namespace gcsim
