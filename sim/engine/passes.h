#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "sim/traces/events/event_source.h"

namespace gcsim {

// Takes the events of a pass. It is called on one thread at a time, though not always on the same.
class EventConsumer {
 public:
  virtual ~EventConsumer() = default;

  // Returns whether it wants more. `source` tells of these events' places, and of its progress.
  virtual bool feed(std::span<const Event> events, const EventSource& source) = 0;
  virtual void finish(const EventSource& source) = 0;
};

// One reading of a source, which all its consumers share. Nothing is made until the pass starts.
struct Pass {
  std::function<std::unique_ptr<EventSource>()> open;
  std::vector<std::function<std::unique_ptr<EventConsumer>()>> consumers;
};

// Each thread starts a pass of its own while there are any, and then helps with the others' decoding and consumers. The
// first exception ends them all.
void run_passes(std::span<const Pass> passes, unsigned threads);

}  // namespace gcsim
