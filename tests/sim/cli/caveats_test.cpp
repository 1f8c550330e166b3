#include <gmock/gmock.h>

#include "sim/studies/results/manifest.h"
#include "tests/sim/studies/study_testing.h"

namespace gcsim {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Caveats : public testing::Test {
 protected:
  Caveats() {
    write_burst_trace();
    write_scenario();
  }

  static std::vector<std::string> texts_of(const std::vector<std::string>& command) {
    const CommandResult result = run_gcsim(command);
    EXPECT_EQ(result.status, 0) << result.err;
    return {result.out, read_file("out/report.html"), read_file("out/latex/report.tex")};
  }

 private:
  Workspace workspace_;
};

TEST_F(Caveats, AResultWithoutAnyNamesItsJdkAndIsCalledExact) {
  const std::vector<std::string> texts = texts_of({"run", "s.json", "--set", "jdk=7", "-o", "out"});
  EXPECT_THAT(texts, testing::Each(HasSubstr("JDK 7")));
  EXPECT_THAT(texts[1], HasSubstr("are exact"));
  EXPECT_THAT(read_results("out").study.caveats, IsEmpty());
}

TEST_F(Caveats, EverySimulationRefusesAFlagThatWouldChangeItsCounts) {
  for (const std::string command : {"run", "compare", "minheap"}) {
    const CommandResult result = run_gcsim({command, "s.json", "-XX:ObjectAlignmentInBytes=16"});
    EXPECT_EQ(result.status, 2) << command;
    EXPECT_THAT(result.err, AllOf(HasSubstr("ObjectAlignmentInBytes=16"), HasSubstr("--allow-unmodelled")));
  }
  write_scenario(R"("sweep": {"MaxHeapSize": ["1g", "32g"]})");
  EXPECT_THAT(run_gcsim({"run", "s.json"}).err, HasSubstr("uncompressed pointers"));
  EXPECT_FALSE(std::filesystem::exists("results"));
}

TEST_F(Caveats, AFlagThatIsAllowedReachesTheTerminalTheManifestThePageAndTheLatex) {
  EXPECT_THAT(texts_of({"run", "s.json", "-XX:-UseCompressedOops", "--allow-unmodelled", "-o", "out"}),
              testing::Each(AllOf(HasSubstr("UseCompressedOops is not modelled"), Not(HasSubstr("exact")))));
  EXPECT_THAT(read_results("out").study.caveats, ElementsAre(HasSubstr("UseCompressedOops")));
}

TEST_F(Caveats, ThoseOfAScenarioReachEveryCommandOnIt) {
  write_scenario(R"("caveats": ["The rate is a guess"])");
  const auto says_it = HasSubstr("The rate is a guess.");
  EXPECT_THAT(succeed({"compare", "s.json", "--collectors", "serial", "-o", "out"}).out, says_it);
  EXPECT_THAT(succeed({"report", "out"}).out, says_it);
  EXPECT_THAT(run_gcsim({"explain", "out"}).out, says_it);
  EXPECT_THAT(run_gcsim({"minheap", "s.json"}).out, AllOf(says_it, HasSubstr("JDK 8")));
  EXPECT_THAT(run_gcsim({"minheap", "s.json", "--json"}).out, says_it);
}

TEST_F(Caveats, ARecordingOnALaterJdkIsNeverCalledExact) {
  succeed({"run", "recorded-carts", "-o", "out"});
  EXPECT_THAT(read_results("out").study.caveats, ElementsAre(HasSubstr("recorded on JDK 17")));
}

TEST_F(Caveats, ALogTakesAnUnmodelledFlagAsAnotherStudy) {
  const std::string log = source_path("docs/examples/archive.log");
  succeed({"log", log, "-o", "out"});
  EXPECT_EQ(run_gcsim({"log", log, "-XX:ObjectAlignmentInBytes=16", "-o", "out"}).status, 2);
  succeed({"log", log, "-XX:ObjectAlignmentInBytes=16", "-o", "other"});
  EXPECT_THAT(read_results("other").study.caveats, testing::Contains(HasSubstr("ObjectAlignmentInBytes")));
}

}  // namespace
}  // namespace gcsim
