#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "model/base/java_size.h"
#include "model/config/flag_readers.h"
#include "model/config/jdks/flag_lives.h"
#include "model/config/unmodelled_flags.h"
#include "tests/sim/cli/run_gcsim.h"
#include "tests/support/workspace.h"

namespace gcsim {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;

std::string default_text(const FlagSpec& flag, const Jdk& jdk) {
  const Flags flags = default_flags(jdk);
  const FlagValue value = flag.value_in(flags);
  if (value == FlagValue{kUnlimited} || value == FlagValue{kUnlimited - 1}) return "none";
  return flag.type() == FlagType::bytes ? java_size({std::get<std::uint64_t>(value)}) : flag.text_in(flags);
}

// The default on the oldest JDK that has the flag, and then each change.
std::string defaults_text(const FlagSpec& flag) {
  std::vector<std::string> steps;
  std::string last = "absent";
  for (const Jdk& jdk : jdks()) {
    const std::string text = is_modelled_on(flag, jdk.version) ? default_text(flag, jdk) : "absent";
    if (text != last) steps.push_back(jdk == jdks().front() ? text : fmt::format("from JDK {}: {}", jdk.version, text));
    last = text;
  }
  return fmt::to_string(fmt::join(steps, "; "));
}

std::string flag_tables() {
  std::string text;
  for (const FlagGroup& group : flag_groups()) {
    text += fmt::format("\n### {}\n\n| flag | default | takes | read by | meaning |\n| --- | --- | --- | --- | --- |\n",
                        group.title);
    for (const FlagSpec& flag : group.flags) {
      text += fmt::format("| `{}` | {} | {} | {} | {} |\n", flag.name, defaults_text(flag),
                          flag.type() == FlagType::boolean ? "+ or -" : flag.expected(), describe_parts(flag.readers),
                          flag.help);
    }
  }
  text += "\n| estimator | what it keeps room for |\n| --- | --- |\n";
  for (const EstimatorSpec& each : estimators()) text += fmt::format("| `{}` | {} |\n", each.name, each.help);
  text += "\n### Real, but not modelled\n\n| what gcsim assumes | read by | at another value |\n| --- | --- | --- |\n";
  for (const UnmodelledFlag& flag : unmodelled_flags()) {
    const std::string jdks = flag.jdks.first > JdkSpan::kOldest ? fmt::format(", from JDK {}", flag.jdks.first) : "";
    text += fmt::format("| `{}` | {} | {} |\n", flag.assumed, describe_parts(flag.readers) + jdks,
                        flag.changes_counts ? "refused" : "a caveat");
  }
  return text;
}

TEST(FlagReference, IsCurrent) {
  constexpr std::string_view kMark = "<!-- The rest is generated from model/config/flag_table.cpp. -->\n";
  const std::string page = read_file(source_path("docs/flags.md"));
  expect_generated_file_is_current("docs/flags.md", page.substr(0, page.find(kMark)).append(kMark) + flag_tables());
}

TEST(FlagsCommand, ShowsSizesAndWhereEachValueCameFrom) {
  EXPECT_THAT(run_gcsim({"flags", "--processors", "2", "-XX:+UseConcMarkSweepGC", "-Xms2g", "-Xmx2g",
                         "-XX:AdaptiveSizePolicyWeight=90"})
                  .out,
              AllOf(HasSubstr("cms (ParNew over CMS)"), ContainsRegex("eden +136320K"),
                    ContainsRegex("MaxTenuringThreshold +6  ergonomics"), ContainsRegex("CMSExpAvgFactor +50  default"),
                    ContainsRegex("AdaptiveSizePolicyWeight +90  user; this collector ignores it")));
}

TEST(FlagsCommand, ShowsTheRegionsOfG1) {
  EXPECT_THAT(run_gcsim({"flags", "--jdk", "21", "-Xmx3g"}).out,
              AllOf(HasSubstr("collector: g1"), ContainsRegex("each region +2048K"), HasSubstr("at least 6 regions"),
                    HasSubstr("at most 921"), HasSubstr("over 1m is humongous")));
  EXPECT_THAT(run_gcsim({"flags", "--jdk", "21", "-Xmx3g", "--json"}).out,
              AllOf(HasSubstr(R"("collector": "g1")"), HasSubstr(R"("region_size_bytes": 2097152)")));
}

TEST(FlagsCommand, NamesTheReleaseAndTheLayout) {
  EXPECT_THAT(run_gcsim({"flags", "--jdk", "25", "-XX:+UseSerialGC", "-XX:+UseCompactObjectHeaders"}).out,
              AllOf(HasSubstr("25.0.2"), HasSubstr("a header takes 8 bytes, an array's 12, and a pointer 4")));
}

TEST(FlagsCommand, RefusesWhatJavaRefusesEvenWhereASimulationGoesOn) {
  EXPECT_THAT(run_gcsim({"flags", "-Xlog:gc"}).err,
              HasSubstr("JDK 8 has no such option; JDK 11, 17, 21 and 25 have it"));
  EXPECT_EQ(run_gcsim({"flags", "-Xlog:gc"}).status, 2);
  EXPECT_EQ(run_gcsim({"flags", "--jdk", "7", "-XX:MaxMetaspaceSize=1g"}).status, 2);
  EXPECT_EQ(run_gcsim({"flags", "--jdk", "21", "-XX:+UseSerialGC", "-XX:ReferencesPerThread=1",
                       "-XX:+UnlockExperimentalVMOptions"})
                .status,
            2);
  EXPECT_EQ(run_gcsim({"flags", "--jdk", "21", "-XX:+UseSerialGC", "-XX:+UnlockExperimentalVMOptions",
                       "-XX:ReferencesPerThread=1"})
                .status,
            0);
}

TEST(FlagsCommand, OnlyWarnsOfALockedFlagOrAMissingDecimalPointOnJdk8) {
  const CommandResult result = run_gcsim({"flags", "-XX:+VerifyAfterGC", "-XX:MaxRAMPercentage=75"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, AllOf(HasSubstr("needs -XX:+UnlockDiagnosticVMOptions"), HasSubstr("needs a decimal point")));
}

TEST(FlagsCommand, PrintsJson) {
  EXPECT_THAT(run_gcsim({"flags", "--json", "--jdk", "7", "-Xms64m", "-Xmx64m"}).out,
              AllOf(HasSubstr(R"("collector": "parallel")"), HasSubstr(R"("eden_capacity_bytes": 17301504)"),
                    HasSubstr(R"("ParallelGCThreads": 8)"), HasSubstr(R"("MaxHeapSize": "user")")));
}

}  // namespace
}  // namespace gcsim
