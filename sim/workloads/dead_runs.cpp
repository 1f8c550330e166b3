#include "sim/workloads/dead_runs.h"

#include <algorithm>

#include <fmt/format.h>

#include "sim/traces/events/allocation.h"

namespace gcsim {
namespace {

std::string generated_event(std::uint64_t events_before) {
  return fmt::format("generated event {}", events_before + 1);
}

}  // namespace

std::uint64_t DeadRuns::events_before(std::size_t index) const {
  const auto later = std::ranges::lower_bound(runs_, index, {}, &Entry::gap);
  return events_before_ + index + (later == runs_.begin() ? 0 : later[-1].hidden);
}

std::string DeadRuns::locate(std::size_t index) const { return generated_event(events_before(index)); }

Locator DeadRuns::unfold(const Event& fold, std::vector<Event>& events) const {
  events.clear();
  const std::size_t gap = runs_[fold.detail].gap;
  for (std::size_t i = fold.detail; i < runs_.size() && runs_[i].gap == gap; ++i) {
    runs_[i].run.for_each_shape([&](const Shape& shape) {
      events.push_back({0, shape.other.count, shape.pointers, event_for(shape.kind)});
      events.push_back({.kind = EventKind::drop});
    });
  }
  for (std::size_t i = 0; i < events.size(); ++i) events[i].subject = fold.subject - (events.size() - 1 - i) / 2;
  return [this, gap](std::size_t index) { return generated_event(events_before(gap) + index); };
}

}  // namespace gcsim
