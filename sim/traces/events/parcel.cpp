#include "sim/traces/events/parcel.h"

#include <algorithm>
#include <iterator>

namespace gcsim {

void Parcel::describe(const EventSource& source) {
  progress = source.progress();
  info = source.info();
  warnings = source.warnings();
}

void Parcel::fill(EventSource& source, std::size_t enough_events) {
  events.clear();
  parts.clear();
  try {
    while (!last && events.size() < enough_events) {
      const std::span<const Event> batch = source.next_batch();
      last = batch.empty();
      if (!last) parts.push_back({events.size(), source.keep_locations(batch.size())});
      events.insert(events.end(), batch.begin(), batch.end());
    }
    describe(source);
  } catch (...) {
    error = std::current_exception();
    last = true;
  }
}

std::string Parcel::locate(std::size_t index) const {
  const auto part = std::prev(std::ranges::upper_bound(parts, index, {}, &Part::start));
  return part->locate(index - part->start);
}

}  // namespace gcsim
