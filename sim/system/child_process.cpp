#include "sim/system/child_process.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <string_view>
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
  for (ssize_t count = 0;
       (count = TEMP_FAILURE_RETRY(read(pipe.reading.number(), buffer.data(), buffer.size()))) > 0;) {
    text.append(buffer.data(), count);
  }
  return text;
}

std::vector<std::string> environment_with(const std::map<std::string, std::string>& variables) {
  std::vector<std::string> entries;
  for (char** next = environ; *next != nullptr; ++next) {
    const std::string_view entry = *next;
    if (!variables.contains(std::string(entry.substr(0, entry.find('='))))) entries.emplace_back(entry);
  }
  for (const auto& [name, value] : variables) entries.emplace_back(name).append("=").append(value);
  return entries;
}

std::vector<char*> null_terminated(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

// Whoever started us may have had SIGCHLD ignored, and then the system throws each child's status away.
void keep_statuses_of_children() {
  struct sigaction action {};
  if (sigaction(SIGCHLD, nullptr, &action) == 0 && action.sa_handler == SIG_IGN) std::signal(SIGCHLD, SIG_DFL);
}

}  // namespace

// Not posix_spawn, which cannot tie a child's life to its parent's.
ChildProcess::ChildProcess(Invocation invocation, const std::function<bool()>& prepare) {
  std::vector<std::string> environment = environment_with(invocation.variables);
  const std::vector<char*> arguments = null_terminated(invocation.command);
  const std::vector<char*> entries = null_terminated(environment);
  keep_statuses_of_children();
  Pipe failure = make_pipe();
  const pid_t parent = getpid();
  id_ = fork();
  if (id_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() == parent && (!prepare || prepare())) execvpe(arguments[0], arguments.data(), entries.data());
    const auto error = static_cast<unsigned char>(errno);
    _exit(static_cast<int>(write(failure.writing.number(), &error, 1)));
  }
  int error = id_ < 0 ? errno : 0;
  if (const std::string told = drain(failure); !told.empty()) {
    error = static_cast<unsigned char>(told.front());
    wait();
  }
  if (error != 0) throw CannotRun(error, std::generic_category(), "cannot run " + invocation.command.front());
}

ChildProcess::~ChildProcess() {
  if (id_ == 0) return;
  kill(id_, SIGTERM);
  TEMP_FAILURE_RETRY(waitpid(id_, nullptr, 0));
}

int ChildProcess::wait() {
  int status = 0;
  const pid_t id = std::exchange(id_, 0);
  if (TEMP_FAILURE_RETRY(waitpid(id, &status, 0)) != id) {
    throw std::system_error(errno, std::generic_category(), "cannot tell how a program ended");
  }
  return WIFSIGNALED(status) ? kSignalled + WTERMSIG(status) : WEXITSTATUS(status);
}

Pipe make_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

ChildOutput run_in(const std::filesystem::path& folder, std::vector<std::string> command,
                   std::initializer_list<int> streams, std::map<std::string, std::string> variables) {
  Pipe output = make_pipe();
  const auto capture = [&](int stream) { return dup2(output.writing.number(), stream) >= 0; };
  ChildProcess child({std::move(command), std::move(variables)}, [&] {
    return chdir(folder.c_str()) == 0 && dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) >= 0 &&
           std::ranges::all_of(streams, capture);
  });
  std::string text = drain(output);
  return {child.wait(), std::move(text)};
}

}  // namespace gcsim
