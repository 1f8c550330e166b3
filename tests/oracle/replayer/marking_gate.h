#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <string_view>

namespace gcsim::oracle {

// Makes G1's cycles repeat themselves. The marking thread is held, as it prints a line of the log, until the allocation
// that started the cycle has returned; the program then waits for the cycle's end.
class MarkingGate {
 public:
  // For each line, on the thread that prints it.
  void on_print(std::string_view line);
  // While it is open nothing is held, as `System.gc()` itself may wait for a cycle.
  void open();
  // The marking thread is held once more after each remark, during that call.
  void finish_cycles(const std::function<void()>& after_remark);

 private:
  void hold_until(const std::function<bool()>& may_go_on);

  std::mutex mutex_;
  std::condition_variable changed_;
  bool open_ = false;
  bool holds_after_remark_ = false;
  bool is_after_remark_ = false;
  int unfinished_ = 0;
};

}  // namespace gcsim::oracle
