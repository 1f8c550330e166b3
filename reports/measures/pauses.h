#pragma once

// docs/statistics.md defines these.

#include <optional>
#include <span>
#include <vector>

#include "model/events/records.h"
#include "reports/measures/run_measures.h"

namespace gcsim {

// By nearest rank, so it is always one of the values.
std::optional<Duration> percentile(std::span<const Duration> sorted, unsigned percent);

// When a run's pauses were. They come in order.
class PauseTimeline {
 public:
  void add(Duration start, Duration length);
  [[nodiscard]] bool empty() const { return starts_.empty(); }

 private:
  friend class Utilization;

  std::vector<Duration> starts_;
  std::vector<Duration> ends_;
  std::vector<Duration> paused_before_{Duration{}};  // Each pause, and lastly the end.
};

// The share of a window of time that is left to the program, from 0 to 1. A window longer than the run has none.
class Utilization {
 public:
  // The pauses must outlive it. A real log may show only parts of the run, and then no
  // window is longer than `longest_observed`.
  Utilization(const PauseTimeline& pauses, Duration end, Duration longest_observed = Duration::max());

  // MMU: in the worst window of this length.
  [[nodiscard]] std::optional<double> minimum(Duration window) const;
  // That, and the BMU: in the worst window of this length or any greater. A longer window's BMU shortens the search.
  [[nodiscard]] WindowUtilization in(Duration window, double bounded_in_longer = 1) const;

 private:
  // Finds the time paused before a moment, quickly if the moments that it is asked about rise.
  class Cursor;

  [[nodiscard]] double paused_share_beyond(Duration window, double known) const;

  std::span<const Duration> starts_;
  std::span<const Duration> ends_;
  std::span<const Duration> paused_before_;
  Duration end_;
  Duration longest_observed_;
};

}  // namespace gcsim
