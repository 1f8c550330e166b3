#include "sim/recorder/watched_process.h"

#include <atomic>
#include <cerrno>
#include <vector>

#include <fcntl.h>
#include <unistd.h>

#include "model/base/input_error.h"

namespace gcsim {
namespace {

// A signal handler can reach nothing but globals.
std::atomic<pid_t> watched_id = 0;
std::atomic<bool> interrupted = false;

// All that can be caught, but for those of job control and those that tell of a fault in our own code.
std::vector<int> passed_signals() {
  std::vector<int> signals{SIGHUP,  SIGINT, SIGQUIT, SIGTERM,   SIGUSR1,  SIGUSR2, SIGABRT, SIGALRM, SIGVTALRM,
                           SIGPROF, SIGIO,  SIGPWR,  SIGSTKFLT, SIGWINCH, SIGPIPE, SIGXCPU, SIGXFSZ};
  for (int signal = SIGRTMIN; signal <= SIGRTMAX; ++signal) signals.push_back(signal);
  return signals;
}

bool is_for_program(int signal, const siginfo_t& info) {
  // A write of ours that fails, or abort(), signals this process in its own name.
  if (info.si_code != SI_KERNEL) return info.si_pid != getpid();
  // A terminal signals both of us itself, but tells only the leader of its session that it has hung up.
  if (signal == SIGHUP) return getsid(0) == getpid();
  return signal != SIGINT && signal != SIGQUIT && signal != SIGWINCH;
}

void pass_on(int signal, siginfo_t* info, void* /*context*/) {
  const int error = errno;
  if (const pid_t id = watched_id; id != 0 && is_for_program(signal, *info)) kill(id, signal);
  errno = error;
}

void interrupt(int signal, siginfo_t* info, void* context) {
  interrupted = true;
  pass_on(signal, info, context);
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
  for (const int signal : passed_signals()) {
    struct sigaction& previous = previous_actions_[signal];
    sigaction(signal, nullptr, &previous);
    // A JVM shuts down at these, unless it was started with them ignored, as under nohup.
    const bool ends_jvm = (signal == SIGHUP || signal == SIGINT || signal == SIGTERM) && previous.sa_handler != SIG_IGN;
    struct sigaction action {};
    action.sa_sigaction = ends_jvm ? interrupt : pass_on;
    action.sa_flags = SA_SIGINFO | SA_RESTART;
    sigaction(signal, &action, nullptr);
  }
}

WatchedProcess::~WatchedProcess() {
  watched_id = 0;
  for (const auto& [signal, action] : previous_actions_) sigaction(signal, &action, nullptr);
}

int WatchedProcess::wait() {
  pipe_.reset();
  const int status = child_->wait();
  watched_id = 0;
  return status;
}

bool WatchedProcess::was_interrupted() { return interrupted; }

}  // namespace gcsim
