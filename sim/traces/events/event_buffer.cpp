#include "sim/traces/events/event_buffer.h"

#include <algorithm>
#include <iterator>

namespace gcsim {

void EventBuffer::copy_status(const EventSource& source) {
  progress = source.progress();
  info = source.info();
  warnings = source.warnings();
}

void EventBuffer::fill(EventSource& source, std::size_t enough_events) {
  events.clear();
  parts.clear();
  const auto keep_first_error = [this](auto action) {
    try {
      action();
    } catch (...) {
      if (!error) error = std::current_exception();
      last = true;
    }
  };
  keep_first_error([&] {
    while (!last && events.size() < enough_events) {
      const std::span<const Event> batch = source.next_batch();
      last = batch.empty();
      if (!last) parts.push_back({events.size(), source.keep_locations(batch.size()), source.folds_at(0)});
      events.insert(events.end(), batch.begin(), batch.end());
    }
  });
  // After an error too: the events before it can be run only with the trace's version.
  keep_first_error([&] { copy_status(source); });
}

const EventBuffer::Part& EventBuffer::part_at(std::size_t index) const {
  return *std::prev(std::ranges::upper_bound(parts, index, {}, &Part::start));
}

std::string EventBuffer::locate(std::size_t index) const {
  const Part& part = part_at(index);
  return part.locate(index - part.start);
}

}  // namespace gcsim
