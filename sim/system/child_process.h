#pragma once

// Other programs that gcsim runs. No shell is involved, so an argument can be anything.

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <map>
#include <string>
#include <system_error>
#include <vector>

#include <sys/types.h>

#include "sim/system/descriptor.h"

namespace gcsim {

struct CannotRun : std::system_error {
  using std::system_error::system_error;
};

struct Invocation {
  std::vector<std::string> command;
  std::map<std::string, std::string> variables;  // Beside, or in place of, those of our own environment.
};

// A program from the PATH. It is sent SIGTERM if this object, or the thread that made it, ends first in any way.
class ChildProcess {
 public:
  // `prepare` runs in the new process, where it may make system calls and nothing else, and says whether they
  // worked. Throws CannotRun.
  explicit ChildProcess(Invocation invocation, const std::function<bool()>& prepare = {});
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  [[nodiscard]] pid_t id() const { return id_; }

  // Call it once. Returns the exit status as a shell gives it: kSignalled + N for a death by signal N.
  int wait();
  static constexpr int kSignalled = 128;

 private:
  pid_t id_ = 0;
};

// Children inherit neither end.
struct Pipe {
  Descriptor reading;
  Descriptor writing;
};
Pipe make_pipe();

struct ChildOutput {
  int status = 0;
  std::string text;
};

// Runs it to its end in that folder, with no input, and returns what it wrote to those streams. Throws CannotRun.
ChildOutput run_in(const std::filesystem::path& folder, std::vector<std::string> command,
                   std::initializer_list<int> streams, std::map<std::string, std::string> variables = {});

}  // namespace gcsim
