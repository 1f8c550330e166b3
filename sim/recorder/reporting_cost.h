#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "model/base/units.h"

namespace gcsim {

// What the JVM takes to report one allocation to the agent. That can be ten times the program's own work, and it drifts
// with the machine's speed, so it is learnt all the time. Any program makes many of its objects straight after another,
// so the shorter times between two reports are this cost alone.
class ReportingCost {
 public:
  static constexpr std::size_t kSamples = 256;

  // From the agent's return to its next call, on one thread. Returns whether the estimate was made anew.
  bool add(Duration between_reports) {
    samples_[count_++] = between_reports;
    if (count_ < kSamples) return false;
    count_ = 0;
    std::ranges::nth_element(samples_, samples_.begin() + kSamples / 4);
    lower_quartile_ = samples_[kSamples / 4];
    return true;
  }

  // A program that works before every allocation must not pass for a slow JVM, so the caller gives a bound.
  [[nodiscard]] Duration at_most(Duration bound) const { return std::min(lower_quartile_, bound); }

 private:
  std::array<Duration, kSamples> samples_{};
  std::size_t count_ = 0;
  Duration lower_quartile_ = Duration::max();
};

}  // namespace gcsim
