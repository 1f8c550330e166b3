#include "reports/tables/thread_groups.h"

#include <algorithm>

namespace gcsim {

ThreadGroupSums::ThreadGroupSums(std::span<const NamedThreads> named) : named_(named) {
  for (const NamedThreads& threads : named) places_.push_back(place_of(threads.name));
}

void ThreadGroupSums::add(const ThreadTlabRecord& thread) {
  if (named_.empty()) return;
  const auto number = static_cast<std::uint64_t>(thread.thread);
  const auto range = std::ranges::lower_bound(named_, number, {}, &NamedThreads::last);
  const bool is_named = range != named_.end() && range->first <= number;
  const std::size_t place = is_named ? places_[range - named_.begin()] : place_of("other");
  sums_[place].counters += thread.counters;
}

std::size_t ThreadGroupSums::place_of(const std::string& name) {
  const auto place = static_cast<std::size_t>(std::ranges::find(sums_, name, &ThreadGroupTlabs::name) - sums_.begin());
  if (place == sums_.size()) sums_.push_back({name});
  return place;
}

}  // namespace gcsim
