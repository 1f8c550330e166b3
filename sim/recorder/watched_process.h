#pragma once

#include <csignal>
#include <cstdio>
#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "sim/system/child_process.h"

namespace gcsim {

// A program that shares our standard streams and writes to us on a pipe of its own. While it runs, signals that would
// end this process go to it instead, so that we outlive it. There can be one at a time.
class WatchedProcess {
 public:
  // Makes the command from the number of the descriptor that the program is to write to.
  using MakeCommand = std::function<Invocation(int descriptor)>;

  // A program that cannot be started is an InputError.
  explicit WatchedProcess(const MakeCommand& make_command);
  WatchedProcess(const WatchedProcess&) = delete;
  WatchedProcess& operator=(const WatchedProcess&) = delete;
  // Ends the program, unless it has been waited for.
  ~WatchedProcess();

  [[nodiscard]] std::FILE* pipe() const { return pipe_.get(); }

  // Closes the pipe and waits. Returns the exit status, as ChildProcess does.
  int wait();

  // Whether it has been asked to end.
  [[nodiscard]] static bool was_interrupted();

 private:
  std::optional<ChildProcess> child_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> pipe_{nullptr, std::fclose};  // Closed first, or the child may block.
  std::map<int, struct sigaction> previous_actions_;
};

}  // namespace gcsim
