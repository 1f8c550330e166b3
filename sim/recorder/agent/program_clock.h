#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <utility>

#include "model/base/units.h"
#include "sim/recorder/reporting_cost.h"

namespace gcsim {

// Estimates how long the program would have run unrecorded, uncollected and alone on its machine: real time, less what
// recording takes, and less what its threads wait for a processor. One thread at a time may call it.
class ProgramClock {
 public:
  // The JVM's call to the agent about one allocation.
  struct Report {
    std::chrono::steady_clock::time_point heard;
    Duration most_before;  // That the JVM can have taken to make the call.
  };

  // Counts the time since the last call, less what the report took.
  void advance(std::optional<Report> report = {});
  // Leaves out the time since the last call.
  void skip();

  // Hands over the time counted, or none until it is worth an event.
  Duration take() { return elapsed_ >= kStep ? std::exchange(elapsed_, {}) : Duration{}; }

 private:
  class RunQueue;

  static constexpr Duration kStep = std::chrono::microseconds{50};

  Duration wait_within(Duration gap);

  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
  std::shared_ptr<RunQueue> last_caller_;
  ReportingCost reporting_;
  Duration elapsed_{};
};

}  // namespace gcsim
