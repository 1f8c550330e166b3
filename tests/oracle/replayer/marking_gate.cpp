#include "tests/oracle/replayer/marking_gate.h"

#include <cstdio>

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
    // No sooner, since a further pause would wait for the root regions. It would also wait for the log's lock.
    funlockfile(stdout);
    {
      std::unique_lock lock(mutex_);
      changed_.wait(lock, [this] { return open_; });
    }
    flockfile(stdout);
  }
}

void MarkingGate::open() {
  const std::scoped_lock lock(mutex_);
  open_ = true;
  changed_.notify_all();
}

void MarkingGate::finish_cycles() {
  open();
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return unfinished_ == 0; });
  open_ = false;
}

}  // namespace gcsim::oracle
