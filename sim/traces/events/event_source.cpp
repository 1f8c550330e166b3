#include "sim/traces/events/event_source.h"

#include <utility>

namespace gcsim {

Locator EventSource::keep_locations(std::size_t batch_size) const {
  std::vector<std::string> places(batch_size);
  for (std::size_t i = 0; i < batch_size; ++i) places[i] = locate(i);
  return [places = std::move(places)](std::size_t index_in_batch) { return places[index_in_batch]; };
}

}  // namespace gcsim
