// replayer JDK JAVA_HOME TRACE PAUSE_MS|paced LISTED_PAUSE|0 [JVM FLAG...]
//
// Replays a trace on a real JVM (Linux, x86-64) of a JDK that has a probe. record.py runs it and reads its output.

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
  if (arguments.size() < 5) fail("usage: replayer JDK JAVA_HOME TRACE PAUSE_MS|paced LISTED_PAUSE|0 [JVM FLAG...]");
  const bool paced = arguments[3] == "paced";
  Script script = read_script(arguments[2]);
  ProbedJvm jvm(probe_for(std::stoi(arguments[0])), arguments[1], {arguments.begin() + 5, arguments.end()},
                std::chrono::milliseconds{paced ? 0 : std::stoi(arguments[3])});
  Replayer(jvm, std::move(script), paced, std::stoul(arguments[4])).run();
} catch (const std::exception& error) {
  fail(error.what());
}

}  // namespace
}  // namespace gcsim::oracle

int main(int argc, char** argv) {
  // A JVM cannot guard the stack of a process's first thread.
  std::thread(gcsim::oracle::replay, std::vector<std::string>(argv + 1, argv + argc)).join();
}
