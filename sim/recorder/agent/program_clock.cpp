#include "sim/recorder/agent/program_clock.h"

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <locale>
#include <string>

#include <unistd.h>

namespace gcsim {

// How long one thread has been ready to run without a processor: the second figure of Linux's schedstat.
class ProgramClock::RunQueue {
 public:
  // Since the last call. The file is not kept open, as a program may have more threads than descriptors.
  Duration take_wait() {
    std::ifstream file(path_);
    file.imbue(std::locale::classic());
    Duration::rep running = 0;
    Duration::rep waiting = 0;
    return file >> running >> waiting ? Duration{waiting - std::exchange(waiting_, waiting)} : Duration{};
  }

 private:
  std::string path_ = "/proc/self/task/" + std::to_string(gettid()) + "/schedstat";
  Duration::rep waiting_ = 0;
};

void ProgramClock::advance(std::optional<Report> report) {
  const auto now = std::chrono::steady_clock::now();
  const Duration gap = now - std::exchange(last_, now);
  const RunQueue* const caller_before = last_caller_.get();
  Duration time = gap - wait_within(gap);
  if (report) {
    time -= std::min<Duration>(time, now - report->heard);
    if (last_caller_.get() == caller_before && reporting_.add(time)) last_ = std::chrono::steady_clock::now();
    time -= reporting_.at_most(report->most_before);
  }
  // Threads pay their overheads side by side, so the debt is capped: it must not swallow a later wait.
  elapsed_ = std::max(elapsed_ + time, -kStep);
}

void ProgramClock::skip() {
  wait_within(std::chrono::steady_clock::now() - last_);
  last_ = std::chrono::steady_clock::now();
}

// Either this thread was kept waiting, or the last one was while it held up the others.
Duration ProgramClock::wait_within(Duration gap) {
  constexpr Duration kShortestTurn = std::chrono::microseconds{200};  // That the scheduler gives to another program.
  thread_local const auto caller = std::make_shared<RunQueue>();
  Duration wait{};
  if (gap >= kShortestTurn) {
    wait = std::min(gap, std::max(caller->take_wait(), last_caller_ ? last_caller_->take_wait() : Duration{}));
    last_ = std::chrono::steady_clock::now();
  }
  if (last_caller_ != caller) last_caller_ = caller;
  return wait;
}

}  // namespace gcsim
