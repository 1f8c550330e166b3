#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>

#include "model/base/units.h"

namespace gcsim {

// The recent pauses, so that those in any window add up to no more than the goal. Models G1MMUTracker.
class PauseWindow {
 public:
  PauseWindow(Duration window, Duration goal) : window_(window), goal_(goal) {}

  void add(Duration start, Duration end) {
    constexpr std::size_t kRemembered = 64;
    newest_first_.push_front({start, end});
    if (newest_first_.size() > kRemembered) newest_first_.pop_back();
  }

  // How long a pause of this length must wait.
  [[nodiscard]] Duration wait_for(Duration length, Duration now) const {
    length = std::min(length, goal_);
    const Duration window_start = now + length - window_;
    Duration allowed = goal_ - length;
    for (const Span& pause : newest_first_) {
      if (pause.end <= window_start) break;
      const Duration inside = pause.end - std::max(pause.start, window_start);
      if (inside > allowed) return pause.end - allowed - window_start;
      allowed -= inside;
    }
    return {};
  }

 private:
  struct Span {
    Duration start;
    Duration end;
  };

  Duration window_;
  Duration goal_;
  std::deque<Span> newest_first_;
};

}  // namespace gcsim
