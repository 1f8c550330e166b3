#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "sim/traces/event.h"

namespace gcsim {

// A trace file or a generator, read once from start to end.
class EventSource {
 public:
  virtual ~EventSource() = default;

  // The next events, valid until the next call; none at the end. Throws InputError on bad input.
  virtual std::span<const Event> next_batch() = 0;

  // Where an event of the latest batch came from, such as "app.gctrace:12". Called only to report an error.
  [[nodiscard]] virtual std::string locate(std::size_t index_in_batch) const = 0;

  // The share of the source that has been read, if it can tell.
  [[nodiscard]] virtual std::optional<double> progress() const = 0;
};

}  // namespace gcsim
