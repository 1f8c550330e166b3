#include "tests/oracle/replayer/marking_gate.h"

#include <cstdio>
#include <utility>

namespace gcsim::oracle {

void MarkingGate::on_print(std::string_view line) {
  const auto says = [&](std::string_view words) { return line.find(words) != std::string_view::npos; };
  // A line that ends something goes on to give its time.
  if (says("Pause Young (Concurrent Start)") && line.ends_with(")\n")) {
    const std::scoped_lock lock(mutex_);
    ++unfinished_;
  } else if (says("Concurrent Mark Cycle ") || says("Concurrent Undo Cycle ")) {
    const std::scoped_lock lock(mutex_);
    --unfinished_;
    changed_.notify_all();
  } else if (line.ends_with("Concurrent Mark From Roots\n") || line.ends_with("Concurrent Cleanup for Next Mark\n")) {
    // No sooner, since a further pause would wait for the root regions.
    hold_until([this] { return open_; });
  } else if (says("Concurrent Rebuild Remembered Sets") && !line.ends_with("ms\n")) {
    {
      const std::scoped_lock lock(mutex_);
      is_after_remark_ = holds_after_remark_;
      changed_.notify_all();
    }
    hold_until([this] { return !is_after_remark_; });
  }
}

// A pause would wait for the log's lock.
void MarkingGate::hold_until(const std::function<bool()>& may_go_on) {
  funlockfile(stdout);
  {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, may_go_on);
  }
  flockfile(stdout);
}

void MarkingGate::open() {
  const std::scoped_lock lock(mutex_);
  open_ = true;
  changed_.notify_all();
}

void MarkingGate::finish_cycles(const std::function<void()>& after_remark) {
  std::unique_lock lock(mutex_);
  open_ = holds_after_remark_ = true;
  while (unfinished_ > 0) {
    changed_.notify_all();
    changed_.wait(lock, [this] { return unfinished_ == 0 || is_after_remark_; });
    if (std::exchange(is_after_remark_, false)) after_remark();
  }
  open_ = holds_after_remark_ = false;
}

}  // namespace gcsim::oracle
