// What the manual tells users to type must work.

#include <sstream>

#include <absl/strings/str_split.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/sim/studies/study_testing.h"

namespace gcsim {
namespace {

using testing::HasSubstr;

struct CodeBlock {
  std::string language;
  std::string text;
};

std::vector<CodeBlock> code_blocks(const std::filesystem::path& page) {
  const std::vector<std::string> pieces = absl::StrSplit(read_file(source_path(page)), "```");
  std::vector<CodeBlock> blocks;
  for (std::size_t i = 1; i < pieces.size(); i += 2) {
    const std::size_t line_end = pieces[i].find('\n');
    blocks.push_back({pieces[i].substr(0, line_end), pieces[i].substr(line_end + 1)});
  }
  return blocks;
}

std::vector<std::string> words_of(const std::string& text) {
  return absl::StrSplit(text, absl::ByAnyChar(" \n"), absl::SkipEmpty());
}

// An excerpt may stop short of the end of each line, and leave lines out.
void expect_excerpt(const std::string& line, const std::string& output) {
  const std::vector<std::string> wanted = words_of(line);
  const std::vector<std::string> printed = words_of(output);
  EXPECT_NE(std::search(printed.begin(), printed.end(), wanted.begin(), wanted.end()), printed.end())
      << line << "\nis not in\n"
      << output;
}

TEST(Tutorial, PrintsWhatItSays) {
  const std::vector<CodeBlock> blocks = code_blocks("docs/tutorial.md");
  const Workspace workspace;
  std::size_t commands = 0;
  for (const CodeBlock& block : blocks) {
    if (block.language == "json") write_file("service.json", block.text);
    if (block.language != "console") continue;
    std::istringstream lines(block.text);
    std::string output;
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with("$ gcsim ")) {
        const std::vector<std::string> words = words_of(line);
        const std::vector<std::string> arguments(words.begin() + 2, words.end());
        output = (arguments[0] == "explain" ? run_gcsim(arguments) : succeed(arguments)).out;
        ++commands;
      } else if (!line.empty() && line != "...") {
        expect_excerpt(line, output);
      }
    }
  }
  EXPECT_GE(commands, 4);
}

TEST(WorkloadsPage, HasExamplesThatAreAllValid) {
  const std::vector<CodeBlock> blocks = code_blocks("docs/workloads.md");
  ASSERT_FALSE(blocks.empty());
  const Workspace workspace;
  for (const CodeBlock& block : blocks) {
    write_file("s.json", R"({"workload": )" + block.text + "}");
    const CommandResult result = run_gcsim({"trace", "generate", "s.json", "t.gctb", "--set", "workload.repeat=0"});
    EXPECT_EQ(result.status, 0) << block.text << result.err;
  }
}

TEST(TraceGenerate, WritesATraceThatRunsAsItsScenarioDoes) {
  const Workspace workspace;
  write_file("s.json", R"({"flags": "-XX:+UseSerialGC -Xms8m -Xmx8m", "seed": 7, "workload": {
      "allocate": "20m", "size": {"mean": "1k"}, "threads": 3, "objects": [
          {"share": 0.1, "structure": "tree", "count": 20, "lifetime": "20ms"},
          {"share": 0.1, "structure": "cache", "count": 500, "reference": "soft", "reads": 1}]}})");
  succeed({"run", "s.json", "-o", "generated"});
  ASSERT_THAT(column_of("generated/collections.csv", "gc"), testing::SizeIs(testing::Gt(5)));
  for (const std::string trace : {"t.gctrace", "t.gctb"}) {
    EXPECT_EQ(run_gcsim({"trace", "generate", "s.json", trace}).status, 0);
    succeed({"run", "s.json", "--set", "workload.trace=" + trace, "-o", trace + "-results"});
    EXPECT_EQ(read_file(trace + "-results/collections.csv"), read_file("generated/collections.csv"));
  }
}

TEST(TraceGenerate, SaysThatItLeavesOutASweepOverTheWorkload) {
  const Workspace workspace;
  write_file("s.json", R"({"workload": {"allocate": "1k"}, "sweep": {"workload.size": [16, 32]}})");
  EXPECT_THAT(run_gcsim({"trace", "generate", "s.json", "t.gctb"}).err, HasSubstr("--set workload.size=VALUE"));
  EXPECT_EQ(run_gcsim({"trace", "generate", "s.json", "t.gctb", "--set", "workload.size=32"}).err, "");
}

}  // namespace
}  // namespace gcsim
