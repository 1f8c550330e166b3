#include "sim/system/child_process.h"

#include <csignal>

#include <gtest/gtest.h>

namespace gcsim {
namespace {

TEST(ChildProcess, ItsStatusIsKnownEvenIfSigchldWasIgnored) {
  const auto before = std::signal(SIGCHLD, SIG_IGN);
  EXPECT_EQ(run_in(".", {"sh", "-c", "exit 3"}, {}).status, 3);
  std::signal(SIGCHLD, before);
}

TEST(ChildProcess, AVariableIsAddedOrTakesThePlaceOfOurOwn) {
  EXPECT_EQ(run_in(".", {"printenv", "PATH", "ADDED"}, {STDOUT_FILENO}, {{"PATH", "a=b"}, {"ADDED", "c"}}).text,
            "a=b\nc\n");
}

}  // namespace
}  // namespace gcsim
