#include "sim/recorder/recording.h"

#include <memory>
#include <stdexcept>

#include <fmt/core.h>

#include "sim/recorder/heap_report.h"
#include "sim/recorder/java_command.h"
#include "sim/recorder/trace_builder.h"
#include "sim/recorder/watched_process.h"
#include "sim/traces/trace_writer.h"

namespace gcsim {
namespace {

Bytes granularity_of(const RecordingRequest& request) {
  return request.smallest_eden / steps_per_eden(request.lifetimes_only);
}

std::unique_ptr<TraceWriter> create_writer(const RecordingRequest& request, const std::string& jvm) {
  const TraceInfo info{
      .death_granularity = granularity_of(request), .lifetimes_only = request.lifetimes_only, .notes = {{"jvm", jvm}}};
  // Only a plain binary trace can be read when its writer has been killed.
  return request.trace.extension() == ".gctb" ? create_recording(request.trace, info)
                                              : create_trace(request.trace, info);
}

// A JVM shuts down in good order after a signal, with status 128 + N, and after an exception has ended `main`, with 1.
bool ran_to_its_end(HeapReport::Occasion last, int exit_status) {
  if (WatchedProcess::was_interrupted()) return false;
  if (last == HeapReport::Occasion::threads_end) return exit_status == 0;
  return last == HeapReport::Occasion::exit_call && (exit_status <= 128 || exit_status >= 128 + NSIG);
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
  // Finds a bad name or folder before the program starts. Unfinished, it leaves no file.
  create_trace(request.trace);

  WatchedProcess jvm([&](int pipe) {
    return with_agent(request.command, fmt::format("-agentpath:{}={} {} {:d}", request.agent.string(), pipe,
                                                   granularity_of(request).count, !request.lifetimes_only));
  });
  RecordingResult result;
  std::unique_ptr<TraceWriter> writer;
  TraceBuilder builder;
  auto last_occasion = HeapReport::Occasion::routine;
  for (HeapReport report; receive(report, jvm.pipe());) {
    if (!writer) writer = create_writer(request, report.jvm);
    const std::span<const Event> events = builder.add(report);
    writer->write(events);
    writer->flush();
    last_occasion = report.occasion;
    for (const Event& event : events) {
      if (event.kind == EventKind::alloc) result.allocated += Bytes{event.operand};
      if (event.kind == EventKind::ref) result.allocated += size_of(static_cast<ReferenceKind>(event.detail));
      if (event.kind == EventKind::alloc || event.kind == EventKind::ref) ++result.objects;
    }
  }

  result.exit_status = jvm.wait();
  if (writer) {
    const bool is_whole = ran_to_its_end(last_occasion, result.exit_status);
    writer->finish(!is_whole);
    result.trace = is_whole ? RecordingResult::Trace::whole : RecordingResult::Trace::partial;
  }
  return result;
}

}  // namespace gcsim
