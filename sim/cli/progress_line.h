#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "sim/cli/console.h"

namespace gcsim {

// Host time for people: "0.4 s", "12 min", "3.5 h".
std::string readable_wait(double seconds);

// Tells how far a study is and how long it has left, once it has taken long enough for someone to wonder.
class ProgressLine {
 public:
  // `runs` is none for a search that ends when it is near enough.
  ProgressLine(const Console& console, std::optional<std::uint64_t> runs);
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  void update(double runs_done);

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] std::string text_after(double seconds) const;

  const Console& console_;
  std::optional<std::uint64_t> runs_;
  double runs_done_ = 0;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_;
  bool shown_ = false;
};

}  // namespace gcsim
