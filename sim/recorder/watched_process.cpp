#include "sim/recorder/watched_process.h"

#include <atomic>

#include <fcntl.h>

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
  if (const pid_t id = watched_id; id != 0 && info->si_code == SI_USER) kill(id, signal);
}

}  // namespace

WatchedProcess::WatchedProcess(const MakeCommand& make_command) {
  Pipe pipe = make_pipe();
  // The larger the pipe, the less the program waits for us.
  fcntl(pipe.reading.number(), F_SETPIPE_SZ, 1 << 20);
  try {
    child_.emplace(make_command(pipe.writing.number()), [&] { return fcntl(pipe.writing.number(), F_SETFD, 0) == 0; });
  } catch (const CannotRun& error) {
    throw InputError(error.what());
  }
  pipe_.reset(fdopen(pipe.reading.release(), "r"));

  watched_id = child_->id();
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

WatchedProcess::~WatchedProcess() {
  for (std::size_t i = 0; i < kPassedSignals.size(); ++i) sigaction(kPassedSignals[i], &previous_actions_[i], nullptr);
}

int WatchedProcess::wait() {
  pipe_.reset();
  const int status = child_->wait();
  watched_id = 0;
  return status;
}

bool WatchedProcess::was_interrupted() { return interrupted; }

}  // namespace gcsim
