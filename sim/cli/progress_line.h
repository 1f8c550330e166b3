#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "sim/cli/console.h"

namespace gcsim {

// Host time for people: "0.4 s", "12 min", "3.5 h".
std::string readable_wait(double seconds);

// Tells how far a study is and how long it has left, once it has taken long enough for someone to wonder.
class ProgressLine {
 public:
  ProgressLine(const Console& console, std::uint64_t runs);
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  void update(double runs_done);

 private:
  using Clock = std::chrono::steady_clock;

  const Console& console_;
  std::uint64_t runs_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_;
  bool shown_ = false;
};

}  // namespace gcsim
