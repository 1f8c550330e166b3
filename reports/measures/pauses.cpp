#include "reports/measures/pauses.h"

#include <algorithm>
#include <limits>

namespace gcsim {
namespace {

double real(Duration time) { return static_cast<double>(time.count()); }

}  // namespace

std::optional<Duration> percentile(std::span<const Duration> sorted, unsigned percent) {
  if (sorted.empty()) return std::nullopt;
  return sorted[std::max<std::size_t>((sorted.size() * percent + 99) / 100, 1) - 1];
}

class Utilization::Cursor {
 public:
  explicit Cursor(const Utilization& run) : run_(run) {}

  Duration paused_until(Duration moment) {
    while (next_ < run_.ends_.size() && run_.ends_[next_] <= moment) ++next_;
    const bool inside = next_ < run_.starts_.size() && run_.starts_[next_] < moment;
    return run_.paused_before_[next_] + (inside ? moment - run_.starts_[next_] : Duration{});
  }

 private:
  const Utilization& run_;
  std::size_t next_ = 0;
};

void PauseTimeline::add(Duration start, Duration length) {
  // A real log's times are rounded, so its pauses can overlap a little.
  starts_.push_back(std::max(start, ends_.empty() ? Duration{} : ends_.back()));
  ends_.push_back(starts_.back() + length);
  paused_before_.push_back(paused_before_.back() + length);
}

Utilization::Utilization(const PauseTimeline& pauses, Duration end, Duration longest_observed)
    : starts_(pauses.starts_),
      ends_(pauses.ends_),
      paused_before_(pauses.paused_before_),
      end_(ends_.empty() ? end : std::max(end, ends_.back())),
      longest_observed_(longest_observed) {}

// Sliding a window until it starts with a pause, or ends with the run, loses none of the time paused in it.
std::optional<double> Utilization::minimum(Duration window) const {
  if (window > std::min(end_, longest_observed_) || window <= Duration{}) return std::nullopt;
  Cursor front(*this);
  Cursor back(*this);
  Duration most{};
  for (const Duration start : starts_) {
    const Duration from = std::min(start, end_ - window);
    most = std::max(most, front.paused_until(from + window) - back.paused_until(from));
  }
  return 1 - real(most) / real(window);
}

// A longer window that is worse still runs from the start of one pause to the end of another. This finds the one whose
// time paused exceeds the `known` share by most, and returns its share: one step of Dinkelbach's method.
double Utilization::paused_share_beyond(Duration window, double known) const {
  const auto surplus = [&](Duration paused, Duration moment) { return real(paused) - known * real(moment); };
  double best_gain = 0;
  double share = known;
  std::size_t first = 0;  // The best pause to start with, among the `candidates` that are far enough back.
  std::size_t candidates = 0;
  double least_surplus = std::numeric_limits<double>::infinity();
  for (std::size_t last = 0; last < ends_.size(); ++last) {
    for (; candidates <= last && ends_[last] - starts_[candidates] >= window; ++candidates) {
      if (const double own = surplus(paused_before_[candidates], starts_[candidates]); own < least_surplus) {
        least_surplus = own;
        first = candidates;
      }
    }
    if (candidates == 0) continue;
    const Duration paused = paused_before_[last + 1] - paused_before_[first];
    const Duration length = ends_[last] - starts_[first];
    if (surplus(paused, length) > best_gain) {
      best_gain = surplus(paused, length);
      share = real(paused) / real(length);
    }
  }
  return share;
}

WindowUtilization Utilization::in(Duration window, double bounded_in_longer) const {
  const std::optional<double> at_window = minimum(window);
  if (!at_window) return {};
  for (double share = 1 - std::min(*at_window, bounded_in_longer);;) {
    const double worse = paused_share_beyond(window, share);
    if (worse <= share) return {at_window, std::min(*at_window, 1 - share)};
    share = worse;
  }
}

}  // namespace gcsim
