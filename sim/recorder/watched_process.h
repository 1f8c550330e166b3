#pragma once

#include <array>
#include <csignal>
#include <cstdio>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

namespace gcsim {

// A program that shares our standard streams and writes to us on a pipe of its own. While it runs, signals that would
// end this process go to it instead, so that we outlive it. There can be one at a time.
class WatchedProcess {
 public:
  // Makes the command from the number of the descriptor that the program is to write to.
  using MakeCommand = std::function<std::vector<std::string>(int descriptor)>;

  // A program that cannot be started is an InputError.
  explicit WatchedProcess(const MakeCommand& make_command);
  WatchedProcess(const WatchedProcess&) = delete;
  WatchedProcess& operator=(const WatchedProcess&) = delete;
  ~WatchedProcess() { wait(); }

  [[nodiscard]] std::FILE* pipe() const { return pipe_; }

  // Closes the pipe and waits. Returns the exit status as a shell gives it: 128 + N for a death by signal N.
  int wait();

  [[nodiscard]] static bool was_interrupted();

 private:
  static constexpr std::array kPassedSignals{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

  std::FILE* pipe_ = nullptr;
  pid_t id_ = 0;
  std::optional<int> status_;
  std::array<struct sigaction, kPassedSignals.size()> previous_actions_{};
};

}  // namespace gcsim
