#include "reports/child_process.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <utility>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace gcsim {
namespace {

// Closes our own writing end, and reads until the others are closed too.
std::string drain(Pipe& pipe) {
  pipe.writing.close();
  std::string text;
  std::array<char, 4096> buffer{};
  for (ssize_t count = 0; (count = read(pipe.reading.number(), buffer.data(), buffer.size())) > 0;) {
    text.append(buffer.data(), count);
  }
  return text;
}

}  // namespace

// Not posix_spawn, which cannot tie a child's life to its parent's.
ChildProcess::ChildProcess(std::vector<std::string> command, const std::function<bool()>& prepare) {
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
  Pipe failure = make_pipe();
  const pid_t parent = getpid();
  id_ = fork();
  if (id_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() == parent && (!prepare || prepare())) execvp(arguments[0], arguments.data());
    const auto error = static_cast<unsigned char>(errno);
    _exit(static_cast<int>(write(failure.writing.number(), &error, 1)));
  }
  int error = id_ < 0 ? errno : 0;
  if (const std::string told = drain(failure); !told.empty()) {
    error = static_cast<unsigned char>(told.front());
    wait();
  }
  if (error != 0) throw CannotRun(error, std::generic_category(), "cannot run " + command.front());
}

ChildProcess::~ChildProcess() {
  if (id_ == 0) return;
  kill(id_, SIGTERM);
  wait();
}

int ChildProcess::wait() {
  int status = 0;
  waitpid(std::exchange(id_, 0), &status, 0);
  return WIFSIGNALED(status) ? kSignalled + WTERMSIG(status) : WEXITSTATUS(status);
}

Pipe make_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

ChildOutput run_in(const std::filesystem::path& folder, std::vector<std::string> command,
                   std::initializer_list<int> streams) {
  Pipe output = make_pipe();
  const auto capture = [&](int stream) { return dup2(output.writing.number(), stream) >= 0; };
  ChildProcess child(std::move(command), [&] {
    return chdir(folder.c_str()) == 0 && dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) >= 0 &&
           std::ranges::all_of(streams, capture);
  });
  std::string text = drain(output);
  return {child.wait(), std::move(text)};
}

}  // namespace gcsim
