// What the `trace` commands do to a file that has their output's name.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/sim/cli/run_gcsim.h"
#include "tests/support/workspace.h"

namespace gcsim {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::StartsWith;
using Strings = std::vector<std::string>;

class OlderOutput : public testing::Test {
 protected:
  OlderOutput() {
    write_file("s.json", R"({"workload": {"allocate": "20k", "size": {"mean": "1k"}}})");
    write_file("typed.gctrace", "gctrace 1\nalloc 1 64 0 # mine\n");
    record("app.gctrace", "64");
  }

  static void record(const fs::path& name, const std::string& size) {
    write_file(name, "gctrace 1\n#@ jvm 17\nalloc 1 " + size + " 0\n");
  }

  static std::string warnings_of(Strings words) {
    words.insert(words.begin(), "trace");
    const CommandResult result = run_gcsim(words);
    EXPECT_EQ(result.status, 0) << result.err;
    return result.err;
  }

  // The last word is the output.
  static void expect_refusal(Strings words) {
    const std::string before = read_file(words.back());
    const auto files = std::distance(fs::directory_iterator("."), {});
    words.insert(words.begin(), "trace");
    const CommandResult result = run_gcsim(words);
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr("--overwrite"));
    EXPECT_TRUE(read_file(words.back()) == before);
    EXPECT_EQ(std::distance(fs::directory_iterator("."), {}), files);
  }

  Workspace workspace;
};

TEST_F(OlderOutput, ThatIsARecordingIsReplacedOnlyWhenAsked) {
  fs::copy(source_path("scenarios/recordings/carts.gctb.xz"), "carts.gctb.xz");
  fs::create_symlink("carts.gctb.xz", "link.gctb");
  record("other.gctrace", "128");
  for (const std::string recording : {"carts.gctb.xz", "link.gctb", "app.gctrace"}) {
    expect_refusal({"generate", "s.json", recording});
    expect_refusal({"convert", "typed.gctrace", recording});
    expect_refusal({"convert", "other.gctrace", recording});
    expect_refusal({"graph", "typed.gctrace", "--dot", recording});
  }
  warnings_of({"generate", "s.json", "app.gctrace", "--overwrite"});
  EXPECT_THAT(read_file("app.gctrace"), HasSubstr("generated"));
}

TEST_F(OlderOutput, OfTheSameCommandIsReplacedWithoutAWord) {
  for (const Strings& command :
       {Strings{"convert", "app.gctrace", "copy.gctb.zst"}, Strings{"convert", "typed.gctrace", "typed.gctb"},
        Strings{"generate", "s.json", "t.gctrace.gz"}, Strings{"generate", "s.json", "t.gctrace.gz", "--set=seed=2"},
        Strings{"graph", "t.gctrace.gz", "--dot", "g.dot"}, Strings{"graph", "app.gctrace", "--dot", "g.dot"}}) {
    EXPECT_EQ(warnings_of(command), "");
    EXPECT_EQ(warnings_of(command), "");
  }
  EXPECT_EQ(std::distance(fs::directory_iterator("."), {}), 7);
}

TEST_F(OlderOutput, OfUnknownOriginGetsAnotherName) {
  const std::string typed = read_file("typed.gctrace");
  EXPECT_THAT(warnings_of({"generate", "s.json", "typed.gctrace"}), HasSubstr("now earlier-1-typed.gctrace"));
  write_file("typed.gctrace", "notes");
  warnings_of({"convert", "app.gctrace", "typed.gctrace"});
  EXPECT_EQ(read_file("earlier-1-typed.gctrace"), typed);
  EXPECT_EQ(read_file("earlier-2-typed.gctrace"), "notes");
  EXPECT_EQ(read_file("typed.gctrace"), read_file("app.gctrace"));
}

TEST_F(OlderOutput, ThatIsTheCopyOfAnEarlierRecordingMakesWayForThatOfTheNewOne) {
  warnings_of({"convert", "app.gctrace", "app.gctb.xz"});
  const std::string first = read_file("app.gctb.xz");
  record("app.gctrace", "128");
  warnings_of({"convert", "app.gctrace", "app.gctb.xz"});
  EXPECT_TRUE(read_file("earlier-1-app.gctb.xz") == first);
  EXPECT_THAT(run_gcsim({"trace", "stats", "app.gctb.xz"}).out, HasSubstr("128 bytes"));
}

TEST_F(OlderOutput, OfDotIsReplacedOnlyIfItIsAGraphThatNobodyHasEdited) {
  expect_refusal({"graph", "app.gctrace", "--dot", "s.json"});
  fs::copy(source_path("tests/stored/0.1.0/traces/graph.dot"), "g.dot");
  write_file("linked.gctrace",
             "gctrace 1\nalloc 1 4016 9\nalloc 2 64 1\nalloc 3 64 0\nstore 1 0 2\nstore 1 1 2\nstore 2 0 3\ndrop 2\n"
             "drop 3\n");
  for (const char* const objects : {"2", "3", "1"}) {
    warnings_of({"graph", "linked.gctrace", "--object", "2", "--dot-objects", objects, "--dot", "g.dot"});
  }
  std::string graph = read_file("g.dot");
  write_file("g.dot", graph.insert(graph.size() - 2, "rankdir=LR;\n"));
  expect_refusal({"graph", "app.gctrace", "--dot", "g.dot"});
  warnings_of({"graph", "app.gctrace", "--dot", "s.json", "--overwrite"});
  EXPECT_THAT(read_file("s.json"), StartsWith("digraph"));
}

}  // namespace
}  // namespace gcsim
