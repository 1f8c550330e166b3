#include "reports/text/shell_words.h"

#include <vector>

#include <gtest/gtest.h>

#include "tests/support/tools.h"

namespace gcsim {
namespace {

TEST(ShellWords, PlainOnesAreLeftAsTyped) {
  const std::vector<std::string> words{"gcsim", "run", "a/b.json", "-XX:+UseSerialGC", "--set", "seed=7"};
  EXPECT_EQ(shell_command(words), "gcsim run a/b.json -XX:+UseSerialGC --set seed=7");
}

TEST(ShellWords, AShellReadsEachBackAsOneArgument) {
  for (const std::string text : {"", "a b", "it's", "$HOME", "`echo a`", "*", "~", "#", "a\\b", "a\nb", "\"", "a;b"}) {
    EXPECT_EQ(run_tool("printf '[%s]' " + shell_word(text)).output, '[' + text + ']');
  }
}

}  // namespace
}  // namespace gcsim
