#include "sim/recorder/watched_process.h"

#include <atomic>
#include <cerrno>
#include <cstring>
#include <system_error>

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "model/input_error.h"

namespace gcsim {
namespace {

// A signal handler can reach nothing but globals.
std::atomic<pid_t> watched_id = 0;
std::atomic<bool> interrupted = false;

void pass_on(int signal, siginfo_t* info, void* /*context*/) {
  // A JVM answers SIGQUIT with a list of its threads, and runs on.
  if (signal != SIGQUIT) interrupted = true;
  // A terminal signals both of us itself.
  if (info->si_code == SI_USER) kill(watched_id, signal);
}

}  // namespace

WatchedProcess::WatchedProcess(const MakeCommand& make_command) {
  std::array<int, 2> ends{};
  if (::pipe(ends.data()) != 0) throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
  const auto [ours, theirs] = ends;
  fcntl(ours, F_SETFD, FD_CLOEXEC);
  // The larger the pipe, the less the program waits for us.
  fcntl(ours, F_SETPIPE_SZ, 1 << 20);

  try {
    std::vector<std::string> command = make_command(theirs);
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& argument : command) arguments.push_back(argument.data());
    arguments.push_back(nullptr);
    if (const int error = posix_spawnp(&id_, arguments[0], nullptr, nullptr, arguments.data(), environ); error != 0) {
      throw InputError(fmt::format("cannot run {}: {}", command[0], std::strerror(error)));
    }
  } catch (...) {
    close(ours);
    close(theirs);
    throw;
  }
  close(theirs);
  pipe_ = fdopen(ours, "r");

  watched_id = id_;
  interrupted = false;
  struct sigaction action {};
  action.sa_sigaction = pass_on;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  for (std::size_t i = 0; i < kPassedSignals.size(); ++i) {
    sigaction(kPassedSignals[i], nullptr, &previous_actions_[i]);
    // As under nohup.
    if (previous_actions_[i].sa_handler != SIG_IGN) sigaction(kPassedSignals[i], &action, nullptr);
  }
}

int WatchedProcess::wait() {
  if (!status_) {
    std::fclose(pipe_);
    int status = 0;
    waitpid(id_, &status, 0);
    status_ = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    for (std::size_t i = 0; i < kPassedSignals.size(); ++i)
      sigaction(kPassedSignals[i], &previous_actions_[i], nullptr);
  }
  return *status_;
}

bool WatchedProcess::was_interrupted() { return interrupted; }

}  // namespace gcsim
