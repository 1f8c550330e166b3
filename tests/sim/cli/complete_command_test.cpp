#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/sim/cli/run_gcsim.h"

namespace gcsim {
namespace {

using testing::ElementsAre;

// Which paths the shell is to add, and then the words.
std::vector<std::string> completions(std::vector<std::string> typed) {
  typed.insert(typed.begin(), {"complete", "--"});
  std::istringstream answer(run_gcsim(typed).out);
  std::vector<std::string> words;
  for (std::string line; std::getline(answer, line);) words.push_back(line.substr(0, line.find('\t')));
  return words;
}

TEST(Completion, OffersCommandsAndTheMembersOfAGroup) {
  EXPECT_THAT(completions({"tr"}), ElementsAre("none", "trace"));
  EXPECT_THAT(completions({"trace", "g"}), ElementsAre("none", "generate", "graph"));
  EXPECT_THAT(completions({"nonsense", ""}), ElementsAre("none"));
}

TEST(Completion, OffersACommandsOwnOptionsAlone) {
  EXPECT_THAT(completions({"compare", "--we"}), ElementsAre("none", "--weights"));
  EXPECT_THAT(completions({"run", "--we"}), ElementsAre("none"));
}

TEST(Completion, OffersThreadsToEveryCommandThatSimulates) {
  for (const char* const command : {"run", "compare", "minheap", "fit"}) {
    EXPECT_THAT(completions({command, "--jo"}), ElementsAre("none", "--jobs")) << command;
  }
}

TEST(Completion, OffersWhatAGoalCanNameAndWhatCanVary) {
  EXPECT_THAT(completions({"tune", "--minimize", "max_h"}), ElementsAre("none", "max_heap_bytes"));
  EXPECT_THAT(completions({"tune", "--vary", "Xmn,coll"}), ElementsAre("none", "Xmn,collector"));
}

TEST(Completion, OffersJvmFlagsOnlyWhereTheyAreTaken) {
  EXPECT_THAT(completions({"flags", "-XX:CMSExpA"}), ElementsAre("none", "-XX:CMSExpAvgFactor="));
  EXPECT_THAT(completions({"run", "-XX:-UseTL"}), ElementsAre("none", "-XX:-UseTLAB"));
  EXPECT_THAT(completions({"report", "-XX:"}), ElementsAre("none"));
}

TEST(Completion, OffersTheValuesOfTheOptionBefore) {
  EXPECT_THAT(completions({"run", "-o", ""}), ElementsAre("folders"));
  EXPECT_THAT(completions({"trace", "stats", "--format", "g"}), ElementsAre("none", "garcosim"));
  EXPECT_THAT(completions({"compare", "--collectors", "cms,s"}), ElementsAre("none", "cms,serial"));
  EXPECT_THAT(completions({"compare", "--jdks", "8,2"}), ElementsAre("none", "8,21", "8,25"));
}

TEST(Completion, CountsOperandsPastOptionsAndTheirValues) {
  EXPECT_THAT(completions({"run", "-j", "2", "-Xmx8m", "burst-l"}), ElementsAre("files", "burst-lock-in"));
  EXPECT_THAT(completions({"trace", "generate", "s.json", "burst-l"}), ElementsAre("files"));
  EXPECT_THAT(completions({"log", "a.log", "b.log", ""}), ElementsAre("files"));
}

TEST(Completion, LeavesARecordedCommandsOptionsAlone) {
  EXPECT_THAT(completions({"record", "--", "java", "--e"}), ElementsAre("files"));
}

}  // namespace
}  // namespace gcsim
