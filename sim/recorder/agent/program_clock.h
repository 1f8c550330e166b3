#pragma once

#include <algorithm>
#include <chrono>
#include <utility>

#include "model/base/units.h"

namespace gcsim {

// Estimates how long the program would have run unrecorded and uncollected: real time, less what recording takes.
class ProgramClock {
 public:
  // Counts the time since the last call, of which `overhead` was not the program's.
  void advance(Duration overhead = {}) {
    const auto now = std::chrono::steady_clock::now();
    // Threads pay their overheads side by side, so the debt is capped: it must not swallow a later wait.
    elapsed_ = std::max(elapsed_ + (now - std::exchange(last_, now)) - overhead, -kStep);
  }

  // Leaves out the time since the last call.
  void skip() { last_ = std::chrono::steady_clock::now(); }

  // Hands over the time counted, or none until it is worth an event.
  Duration take() { return elapsed_ >= kStep ? std::exchange(elapsed_, {}) : Duration{}; }

 private:
  static constexpr Duration kStep = std::chrono::microseconds{50};

  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
  Duration elapsed_{};
};

}  // namespace gcsim
