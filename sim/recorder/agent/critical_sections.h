#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <utility>

namespace gcsim {

// Keeps threads out of JNI critical sections while a collection is forced. With a thread in one, JDK 11 and 17 skip the
// collection, and later ones wait without a limit. Trying again would not do: a thread that compresses data is in a
// section nearly all the time.
class CriticalSections {
 public:
  // Around a section, on its thread. Sections may nest.
  void enter() {
    if (depth()++ > 0) return;
    std::unique_lock lock(mutex_);
    if (!is_closed_) {
      ++inside_;
      return;
    }
    ++waiting_;
    changed_.wait(lock, [this, seen = openings_] { return openings_ != seen; });
  }

  void leave() {
    if (depth() == 0 || --depth() > 0) return;
    const std::scoped_lock lock(mutex_);
    if (--inside_ == 0) changed_.notify_all();
  }

  static bool has_this_thread() { return depth() > 0; }

  // Runs `action` once no thread is in a section. Returns false instead if one stays there for too long: it may be
  // waiting for the caller. One thread at a time may call this, and `action` must not throw.
  template <class Action>
  bool run_outside(std::chrono::milliseconds patience, Action action) {
    std::unique_lock lock(mutex_);
    is_closed_ = true;
    const bool is_empty = changed_.wait_for(lock, patience, [this] { return inside_ == 0; });
    lock.unlock();
    if (is_empty) action();
    lock.lock();
    is_closed_ = false;
    // They count from now, so that a caller who comes straight back cannot shut them out for ever.
    inside_ += std::exchange(waiting_, 0);
    ++openings_;
    changed_.notify_all();
    return is_empty;
  }

 private:
  static unsigned& depth() {
    thread_local unsigned sections = 0;
    return sections;
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  bool is_closed_ = false;
  unsigned inside_ = 0;
  unsigned waiting_ = 0;
  std::uint64_t openings_ = 0;
};

}  // namespace gcsim
