#pragma once

#include <exception>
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

// One consumer's part in a pass. Any thread may call these.
struct PassMember {
  std::function<std::unique_ptr<EventConsumer>()> make;
  // Once this is false, the consumer is destroyed unfinished, or is never made.
  std::function<bool()> is_wanted;
  // Is given what the consumer threw, or what the source did while the consumer still wanted events.
  std::function<void(std::exception_ptr)> fail;
};

// One reading of a source, which all its members share. Nothing is made until the pass starts.
struct Pass {
  std::function<std::unique_ptr<EventSource>()> open;
  std::vector<PassMember> members;
};

// Each thread starts a pass of its own while there are any, and then helps with the others' decoding and consumers. A
// member that fails ends no other.
void run_passes(std::span<const Pass> passes, unsigned threads);

}  // namespace gcsim
