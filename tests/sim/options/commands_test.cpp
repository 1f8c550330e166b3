// How a file of options reaches each command.

#include <filesystem>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/sim/cli/run_gcsim.h"
#include "tests/support/workspace.h"

namespace gcsim {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr std::string_view kPod =
    "containers:\n- env:\n  - name: JAVA_TOOL_OPTIONS\n    value: -XX:MaxRAMPercentage=25.0\n"
    "  resources:\n    limits: {cpu: 600m, memory: 1Gi}\n";

class OptionsInCommands : public ::testing::Test {
 protected:
  OptionsInCommands() { write_file("s.json", R"({"workload": {"allocate": "1m"}})"); }

  static CommandResult with_file(std::string_view text, std::vector<std::string> arguments) {
    write_file("options", text);
    arguments.insert(arguments.end(), {"--options-file", "options"});
    return run_gcsim(arguments);
  }

  static CommandResult run_with(std::string_view text, std::vector<std::string> arguments = {}) {
    arguments.insert(arguments.begin(), {"run", "s.json", "-o", "out", "--overwrite", "--no-report"});
    return with_file(text, arguments);
  }

 private:
  Workspace workspace_;
};

TEST_F(OptionsInCommands, FlagsShowsWhereEachOptionCameFromAndWhatIsLeftOut) {
  constexpr std::string_view kScript = "export _JAVA_OPTIONS=-Xmx1g\njava -Xms8m Main -Xmn9m\n";
  EXPECT_THAT(with_file(kScript, {"flags", "-Xmx2g"}).out,
              AllOf(ContainsRegex("MaxHeapSize +2g"),
                    ContainsRegex("-Xms8m +options:2\n-Xmx1g +options:1, in _JAVA_OPTIONS\n-Xmx2g +command line\n"),
                    ContainsRegex("-Xmn9m +options:2 +comes after Main")));
  EXPECT_THAT(with_file(kScript, {"flags", "--json"}).out,
              AllOf(ContainsRegex(R"("line": 1,\s+"variable": "_JAVA_OPTIONS")"),
                    HasSubstr(R"("reason": "comes after Main)"), HasSubstr(R"("caveats": [])")));
}

TEST_F(OptionsInCommands, FlagsListsTheCaveatsOfTheModelAndOfTheFile) {
  const CommandResult result = with_file("java -XX:ObjectAlignmentInBytes=16 $MORE Main\n", {"flags", "--json"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, ContainsRegex(R"("caveats": \[.*MORE.*ObjectAlignmentInBytes)"));
  EXPECT_THAT(result.err, ContainsRegex("caveat: .*MORE.*caveat: .*ObjectAlignmentInBytes"));
}

TEST_F(OptionsInCommands, TypedOptionsMayNameFilesToo) {
  write_file("flags", "NewRatio=5 SurvivorRatio=3\n");
  write_file("vm", "-Xmx1g\n");
  EXPECT_THAT(run_gcsim({"flags", "-XX:NewRatio=4", "-XX:Flags=flags", "-XX:VMOptionsFile=vm"}).out,
              AllOf(ContainsRegex("NewRatio +4"), ContainsRegex("SurvivorRatio +3"), ContainsRegex("MaxHeapSize +1g")));
  EXPECT_THAT(run_gcsim({"run", "s.json", "-XX:Flags=gone"}).err, HasSubstr("there is no such file"));
}

TEST_F(OptionsInCommands, ATypedFileOfArgumentsIsReadInItsPlace) {
  write_file("more", "-Xmx64m -XX:NewRatio=5 -XX:Flags=gone\n");
  EXPECT_THAT(run_gcsim({"flags", "-Xmx1g", "@more", "-XX:NewRatio=4"}).out,
              AllOf(ContainsRegex("MaxHeapSize +64m"), ContainsRegex("NewRatio +4")));
  EXPECT_THAT(run_gcsim({"flags", "@gone"}).err, HasSubstr("@gone: there is no such file"));
  write_file("@s.json", read_file("s.json"));
  ASSERT_EQ(run_gcsim({"run", "@s.json", "@more", "-o", "out", "--no-report"}).status, 0);
  EXPECT_THAT(read_file("out/manifest.json"), AllOf(HasSubstr("-Xmx64m"), HasSubstr("-XX:Flags=gone on line 1")));
}

TEST_F(OptionsInCommands, TakeAndVarSettleWhatAFileLeavesOpen) {
  constexpr std::string_view kScript = "if is_big; then\n O=-Xmx8g\nelse\n O=-Xmx$HEAP\nfi\n";
  EXPECT_THAT(with_file(kScript, {"flags", "--take", "options:4", "--var", "HEAP=3g"}).out,
              ContainsRegex("MaxHeapSize +3g"));
  EXPECT_THAT(with_file(kScript, {"flags", "--take", "other:4"}).err, HasSubstr("FILE:LINE"));
  EXPECT_THAT(with_file(kScript, {"flags", "--var", "HEAP"}).err, HasSubstr("--var: expected NAME=VALUE"));
}

TEST_F(OptionsInCommands, AContainersLimitsAreTheMachineOfJdk8Only) {
  EXPECT_THAT(with_file(kPod, {"flags"}).out,
              AllOf(HasSubstr("on 1 processor and 1g"), HasSubstr("memory from options:6"),
                    HasSubstr("collector: serial"), ContainsRegex("MaxHeapSize +256m")));
  EXPECT_THAT(with_file(kPod, {"flags", "--memory", "4g"}).out, HasSubstr("on 1 processor and 4g"));
  EXPECT_THAT(with_file(kPod, {"flags", "-XX:-UseContainerSupport"}).out, HasSubstr("on 8 processors and 16g"));
  const CommandResult on_7 = with_file("docker run -m 1g openjdk:7 java -Xms8m Main\n", {"flags"});
  EXPECT_THAT(on_7.out, HasSubstr("JDK 7 on 8 processors and 16g"));
  EXPECT_THAT(on_7.err, HasSubstr("JDK 7 sizes itself by the whole machine"));
  EXPECT_THAT(with_file("requests: {cpu: 2}\nargs: [-Xms8m]\n", {"flags"}).err, HasSubstr("share of the processors"));
}

TEST_F(OptionsInCommands, ARunTakesTheLimitsTheJdkAndTheCaveats) {
  ASSERT_EQ(run_with(kPod, {"--set", "machine.processors=3"}).status, 0);
  EXPECT_THAT(read_file("out/manifest.json"), AllOf(HasSubstr(R"("processors": 3)"), HasSubstr("1073741824")));
  constexpr std::string_view kOn7 = "/opt/jdk1.7.0/bin/java -Xmx64m $MORE Main\n";
  ASSERT_EQ(run_with(kOn7).status, 0);
  EXPECT_THAT(read_file("out/manifest.json"), AllOf(HasSubstr(R"("jdk": 7)"), HasSubstr("The value of $MORE")));
  ASSERT_EQ(run_with(kOn7, {"--set", "jdk=8"}).status, 0);
  EXPECT_THAT(read_file("out/manifest.json"), HasSubstr("JDK 8 stands in for JDK 7"));
}

constexpr std::string_view kOn17 = "FROM eclipse-temurin:17\nCMD java -Xmx64m Main\n";

TEST_F(OptionsInCommands, AJdkThatChoosesG1RunsIt) {
  EXPECT_THAT(with_file(kOn17, {"flags"}).out, HasSubstr("collector: g1"));
  ASSERT_EQ(run_with(kOn17).status, 0);
  EXPECT_THAT(read_file("out/runs.csv"), HasSubstr(",g1,"));
  EXPECT_THAT(read_file("out/manifest.json"), AllOf(HasSubstr(R"("jdk": 17)"), Not(HasSubstr("stands in"))));
}

TEST_F(OptionsInCommands, G1OnJdk8IsRefusedWithItsLineAndTheNextStep) {
  constexpr std::string_view kOn8 = "FROM eclipse-temurin:8\nCMD java -Xmx64m -XX:+UseG1GC Main\n";
  for (const CommandResult& refused : {with_file(kOn8, {"flags"}), run_with(kOn8)}) {
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err,
                AllOf(HasSubstr("options:2: -XX:+UseG1GC"), HasSubstr("the G1 of JDK 8"), HasSubstr("--set jdk=17")));
  }
  EXPECT_THAT(run_with("if is_new; then\n O=-XX:+UseG1GC\nelse\n O=-Xmx1g\nfi\n").err, HasSubstr("--take 3"));
  EXPECT_EQ(run_with(kOn8, {"--set", "jdk=17"}).status, 0);
}

TEST_F(OptionsInCommands, ThePathOfJavaNamesTheJdkOfARun) {
  constexpr std::string_view kScript = "#!/bin/sh\nexec /opt/java-21-openjdk/bin/java -Xmx1g -Xlog:gc* -jar a.jar\n";
  ASSERT_EQ(run_with(kScript).status, 0);
  EXPECT_THAT(read_file("out/manifest.json"), HasSubstr(R"("jdk": 21)"));
}

TEST_F(OptionsInCommands, AScriptThatAsksForTheVersionGivesEachJdkItsOwnArm) {
  constexpr std::string_view kScript =
      "if [ $JAVA_VERSION -ge 11 ]; then\n  GC=-XX:+UseG1GC\nelse\n  GC=-XX:+UseConcMarkSweepGC\nfi\njava $GC Main\n";
  EXPECT_THAT(with_file(kScript, {"flags"}).out, HasSubstr("collector: cms"));
  EXPECT_THAT(with_file(kScript, {"flags", "--jdk", "17"}).out, HasSubstr("collector: g1"));
  EXPECT_THAT(with_file(kScript, {"flags", "--jdk", "17", "-XX:-UseG1GC", "-XX:+UseSerialGC"}).out,
              HasSubstr("collector: serial"));
}

TEST_F(OptionsInCommands, AScenarioOrAComparisonMayNameOtherCollectorsThanTheJdksOwn) {
  EXPECT_EQ(run_with(kOn17, {"--set", "collector=serial"}).status, 0);
  const CommandResult compared = with_file(kOn17, {"compare", "s.json", "-o", "both", "--no-report"});
  EXPECT_EQ(compared.status, 0) << compared.err;
}

TEST_F(OptionsInCommands, ASettingOfASweepThatNamesNoCollectorGetsG1) {
  ASSERT_EQ(run_with(kOn17, {"--set", R"(sweep={"UseSerialGC": [true, false]})"}).status, 0);
  EXPECT_THAT(read_file("out/runs.csv"), AllOf(HasSubstr(",serial,true,"), HasSubstr(",g1,false,")));
}

TEST_F(OptionsInCommands, AJdkWithoutAProfileGetsTheNearestAndACaveat) {
  constexpr std::string_view kOn22 = "FROM eclipse-temurin:22\nCMD java -Xmx64m -XX:+UseSerialGC Main\n";
  EXPECT_THAT(with_file(kOn22, {"flags"}).err, HasSubstr("JDK 21 stands in for JDK 22, named on line 1"));
  EXPECT_THAT(with_file("-XX:+UseSerialGC\n", {"flags", "--jdk", "9"}).err, HasSubstr("JDK 11 stands in for JDK 9"));
  ASSERT_EQ(run_with(kOn22).status, 0);
  EXPECT_THAT(read_file("out/manifest.json"), HasSubstr("JDK 21 stands in for JDK 22"));
  ASSERT_EQ(run_with("-Xmx64m -XX:+UseSerialGC\n", {"--set", "jdk=26"}).status, 0);
  EXPECT_THAT(read_file("out/manifest.json"), HasSubstr("JDK 25 stands in for JDK 26"));
}

TEST_F(OptionsInCommands, AFileThatNeedsALaterJdkAndNamesNoneGetsJdk8AndACaveat) {
  const CommandResult flags = with_file("java -Xlog:gc -Xmx1g Main\n", {"flags"});
  EXPECT_EQ(flags.status, 0);
  EXPECT_THAT(flags.err, HasSubstr("JDK 8 stands in for a later one, which -Xlog:gc on line 1"));
}

TEST_F(OptionsInCommands, AFlagThatIsNotModelledCanBeAllowed) {
  EXPECT_EQ(run_with("-Xmx64m -XX:ObjectAlignmentInBytes=16\n").status, 2);
  EXPECT_EQ(run_with("-Xmx64m -XX:ObjectAlignmentInBytes=16\n", {"--allow-unmodelled"}).status, 0);
}

TEST_F(OptionsInCommands, ALogTakesTheLinesForItsOwnJdk) {
  constexpr std::string_view kRanges =
      "8:-XX:AdaptiveSizePolicyWeight=81\n9-17:-XX:AdaptiveSizePolicyWeight=17\n18-:-XX:AdaptiveSizePolicyWeight=21\n"
      "-Dx=y $MORE\n";
  const std::string log = source_path("tests/sim/logs/recorded/parallel21.log.zst");
  ASSERT_EQ(with_file(kRanges, {"log", log, "-o", "out", "--no-report"}).status, 0);
  EXPECT_THAT(read_file("out/manifest.json"), AllOf(HasSubstr("Weight=21"), Not(HasSubstr("Weight=81")),
                                                    Not(HasSubstr("Weight=17")), HasSubstr("The value of $MORE")));
}

auto has_sizes(int eden, int survivor, int old) {
  return ContainsRegex(fmt::format("eden +{}K\n +each survivor +{}K\nold generation +{}K", eden, survivor, old));
}

// The sizes are those of the memory pools of OpenJDK 8u472, with 8 processors.
TEST_F(OptionsInCommands, EachKindOfFileGivesTheSizesOfARealJdk8) {
  const auto flags = [](std::string_view text) { return with_file(text, {"flags"}); };
  EXPECT_THAT(flags("-Xms1500m\n-Xmx1500m\n11-:-XX:+UseG1GC\n7-10:-XX:+UseConcMarkSweepGC\n-Dspool=${SPOOL}\n").out,
              has_sizes(409600, 51200, 1024000));
  EXPECT_THAT(flags("-Xss512k\n-Xms3G\n-Xmx3G\n#-Xmn1G\n-Xmn600M\n\n## Either\n#-XX:+UseParallelGC\n"
                    "-XX:+UseConcMarkSweepGC\n-XX:SurvivorRatio=4\n")
                  .out,
              has_sizes(409600, 102400, 2531328));
  EXPECT_THAT(flags("JAVA_OPTS=\"-Dshop='north side' -XX:+UseParallelGC -Xms96M -Xmx960M -XX:GCTimeRatio=9\"\n").out,
              has_sizes(24576, 4096, 65536));
  EXPECT_THAT(flags("CommandLine flags: -XX:InitialHeapSize=734003200 -XX:MaxHeapSize=734003200 "
                    "-XX:MaxNewSize=209715200 -XX:NewSize=209715200 -XX:OnError=notify-ops --pid %p -XX:+PrintGC "
                    "-XX:+UseCompressedOops -XX:+UseParallelGC \n")
                  .out,
              has_sizes(153600, 25600, 512000));
  EXPECT_THAT(flags("# export SHOP_OPTS=-Xmx9g\nexport SHOP_OPTS=\"-Xmx512m -XX:+UseSerialGC\"\n"
                    "export SHOP_OPTS=\"$SHOP_OPTS -Xms768m -Xmx768m \\\n  -Xmn96m -Xloggc:$LOGS/gc.$(date +%F)\"\n")
                  .out,
              has_sizes(78720, 9792, 688128));
  EXPECT_THAT(flags("@echo off\r\nREM set JAVA_OPTS=-XX:+UseSerialGC\r\nset JAVA_OPTS=-Xms200m -Xmx400m\r\n"
                    "set JAVA_OPTS=%JAVA_OPTS% -XX:MaxNewSize=400m -XX:MaxPermSize=128m -Dhome=%SHOP%\\data\r\n")
                  .out,
              has_sizes(51712, 8192, 512));
  EXPECT_THAT(flags("shop  977  1.2  8.5 java -Xmx1g -XX:MaxTenuringThreshold=31 -cp shop.jar Shop --port 80\n").err,
              HasSubstr("MaxTenuringThreshold=31: expected a whole number from 0 to 15"));
}

TEST(OptionSamples, GiveTheSizesOfARealJdk8) {
  const std::filesystem::path samples = source_path("../shared/formats/samples/jvm-options");
  if (!std::filesystem::exists(samples)) GTEST_SKIP() << samples << " is not there";
  const auto flags = [&](const char* name) { return run_gcsim({"flags", "--options-file", samples / name}); };
  EXPECT_THAT(flags("search-node.jvm.options").out, has_sizes(545344, 68096, 1415616));
  EXPECT_THAT(flags("column-store.jvm.options").out, has_sizes(655360, 81920, 7569408));
  EXPECT_THAT(flags("container-footprint.env").out, has_sizes(65536, 10752, 175104));
  EXPECT_THAT(flags("log-header-parallel.txt").out, has_sizes(1441792, 240128, 3845120));
  EXPECT_THAT(flags("region-server-env.txt").out, has_sizes(104960, 13056, 4063232));
  EXPECT_THAT(flags("windows-setenv.txt").out, has_sizes(131584, 21504, 512));
  EXPECT_THAT(flags("ps-line.txt").err, HasSubstr("MaxTenuringThreshold=20: expected a whole number from 0 to 15"));
}

}  // namespace
}  // namespace gcsim
