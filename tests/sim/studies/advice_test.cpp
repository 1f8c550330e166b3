// `explain` must name each kind of trouble, and the change that it advises must cure it.

#include <absl/strings/str_replace.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/sim/studies/study_testing.h"

namespace gcsim {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Advice : public testing::Test {
 protected:
  // Under Serial, with an old generation of 16 MB.
  static void describe(const std::string& phases) {
    write_file("s.json",
               R"({"flags": "-XX:+UseSerialGC -Xms24m -Xmx24m -Xmn8m", "workload": {"size": "2k", "phases": [)" +
                   phases + "]}}");
  }

  static std::string on(const std::string& folder) {
    return absl::StrReplaceAll(run_gcsim({"explain", folder}).out, {{"\n    ", " "}, {"\n", " "}});
  }

  static std::string under(std::vector<std::string> options) {
    options.insert(options.begin(), {"run", "s.json", "--overwrite", "-o", "out"});
    succeed(options);
    return on("out");
  }

  static constexpr const char* kCured = "no collection was full";

 private:
  Workspace workspace_;
};

TEST_F(Advice, TellsAnOvercautiousAverageFromAHeapThatIsTooSmall) {
  describe(R"({"allocate": "60m"}, {"allocate": "12m", "objects": {"lifetime": "forever"}}, {"allocate": "100m"})");
  EXPECT_THAT(under({"-XX:AdaptiveSizePolicyWeight=50"}), AllOf(HasSubstr("little to free"), Not(HasSubstr("leak"))));
  EXPECT_THAT(under({"-XX:AdaptiveSizePolicyWeight=50", "-Xms32m", "-Xmx32m"}), HasSubstr(kCured));

  describe(R"({"allocate": "18m", "objects": {"lifetime": "forever"}}, {"allocate": "100m"})");
  EXPECT_THAT(under({}), HasSubstr("What is alive, up to 18 MB, fills the old generation of 16 MB"));
}

TEST_F(Advice, IsALargerYoungGenerationIfWhatIsPromotedDies) {
  describe(R"({"allocate": "200m", "objects": {"share": "50%", "lifetime": "4m"}})");
  EXPECT_THAT(under({}), HasSubstr("a larger -Xmn"));
  EXPECT_THAT(under({"-Xms56m", "-Xmx56m", "-Xmn40m"}), HasSubstr(kCured));
}

TEST_F(Advice, PutsTheCostliestTroubleFirst) {
  describe(R"({"allocate": "10m", "objects": {"lifetime": "forever"}}, {"allocate": "10m"},
              {"repeat": 9, "allocate": "1m", "gc": true})");
  EXPECT_THAT(under({"-Xms10m", "-Xmx64m"}), testing::ContainsRegex("9 took .*DisableExplicitGC.*Raise -Xms"));
  EXPECT_THAT(under({"-Xms64m", "-Xmx64m", "-XX:+DisableExplicitGC"}), HasSubstr(kCured));
}

TEST_F(Advice, OnALogWithNoHeaderTakesNoLimitUnderWhichTheJvmWouldHaveRefused) {
  describe(R"({"allocate": "40m", "objects": {"share": "50%", "lifetime": "forever"}})");
  const std::string advice = "Raise -Xms";
  ASSERT_THAT(under({"-Xmx200m"}), HasSubstr(advice));
  succeed({"log", "out/gc.log", "--weights", "10", "-o", "log"});
  EXPECT_THAT(column_of("log/open_loop.csv", "refusals"), testing::ElementsAre("0"));
  EXPECT_THAT(on("log"), HasSubstr(advice));
}

}  // namespace
}  // namespace gcsim
