// replayer JAVA_HOME TRACE PAUSE_MS|paced [JVM FLAG...]
//
// Replays a trace on a real JDK 7 or 8 (Linux, x86-64). record.py runs it and reads its output.

#include <chrono>
#include <exception>
#include <string>
#include <thread>
#include <vector>

#include "tests/oracle/replayer/failure.h"
#include "tests/oracle/replayer/replayer.h"

namespace gcsim::oracle {
namespace {

void replay(const std::vector<std::string>& arguments) try {
  if (arguments.size() < 3) fail("usage: replayer JAVA_HOME TRACE PAUSE_MS|paced [JVM FLAG...]");
  const bool paced = arguments[2] == "paced";
  Script script = read_script(arguments[1]);
  ProbedJvm jvm(arguments[0], {arguments.begin() + 3, arguments.end()},
                std::chrono::milliseconds{paced ? 0 : std::stoi(arguments[2])});
  Replayer(jvm, std::move(script), paced).run();
} catch (const std::exception& error) {
  fail(error.what());
}

}  // namespace
}  // namespace gcsim::oracle

int main(int argc, char** argv) {
  // A JVM cannot guard the stack of a process's first thread.
  std::thread(gcsim::oracle::replay, std::vector<std::string>(argv + 1, argv + argc)).join();
}
