#pragma once

#include <cstddef>
#include <exception>
#include <optional>
#include <string>
#include <vector>

#include "sim/traces/events/event_source.h"

namespace gcsim {

// Batches of a source, joined and kept, to be used later or on another thread while the source lives.
struct EventBuffer {
  struct Part {
    std::size_t start = 0;
    Locator locate;
    std::shared_ptr<const Folds> folds;
  };

  // What the source says of itself is copied at once: by the time that the buffer is used, the source has moved on.
  void copy_status(const EventSource& source);
  // Takes batches until it has at least that many events, or the source ends.
  void fill(EventSource& source, std::size_t enough_events);
  [[nodiscard]] const Part& part_at(std::size_t index) const;
  [[nodiscard]] std::string locate(std::size_t index) const;

  std::vector<Event> events;
  std::vector<Part> parts;
  bool last = false;
  std::exception_ptr error;  // What the source threw after these events.
  std::optional<double> progress;
  TraceInfo info;
  std::vector<std::string> warnings;
};

}  // namespace gcsim
