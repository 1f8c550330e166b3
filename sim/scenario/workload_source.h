#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "sim/traces/events/event_source.h"
#include "sim/traces/open_trace.h"

namespace gcsim {

// Starts a generated program anew. Several threads may call it at once.
using EventGenerator = std::function<std::unique_ptr<EventSource>(std::uint64_t seed)>;

// Where a run's events come from: a trace or a generator.
struct WorkloadSource {
  std::string trace;
  std::optional<TraceFormat> format;
  EventGenerator generate;
  std::string description;  // Of what is generated, in full: generators with the same one yield the same events.
  // What the events will say of themselves, less the notes, if that can be known before they are read.
  std::optional<TraceInfo> head;

  [[nodiscard]] bool is_trace() const { return !generate; }
  // A trace of the user's, and not a bundled one.
  [[nodiscard]] bool is_file() const;
  // Workloads with the same identity have the same events under the same seed.
  [[nodiscard]] std::string identity() const;
  [[nodiscard]] std::unique_ptr<EventSource> open(std::uint64_t seed) const;
  // What a trace says of itself at its start. Nothing for a pipe, which this would use up.
  [[nodiscard]] TraceInfo peek() const;
  // Throws InputError if the trace is not there, or is a pipe and is to be read more than once.
  void require_readable(bool more_than_once) const;
  // For a study that varies the seed.
  [[nodiscard]] std::optional<std::string> warning_about_seeds() const;
};

}  // namespace gcsim
