#include <filesystem>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "model/config/jdks/jdks.h"
#include "tests/sim/studies/study_testing.h"
#include "tests/support/csv_table.h"

namespace gcsim {
namespace {

using testing::HasSubstr;

// A simulation with other costs stands in for the real JVM.
class Calibrating : public testing::Test {
 protected:
  Calibrating() {
    write_file("s.json", R"({"jdk": 21, "flags": "-XX:+UseSerialGC -Xms16m -Xmx16m -Xmn4m", "workload": {"size": 64,
        "allocate": "60m", "objects": {"share": "20%", "lifetime": "6m"}}})");
  }

  static double paused(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"run", "s.json", "-o", "out", "--overwrite"});
    succeed(arguments);
    return CsvTable("out/runs.csv").rows().front().number("pause_total_ns").value_or(0);
  }

  static CommandResult calibrate_on_last_run(const std::string& heap = "16m") {
    write_file("gc.log", read_file("out/gc.log"));
    return run_gcsim({"calibrate", "s.json", "--log", "gc.log", "-o", "costs.json", "--overwrite", "-XX:+UseSerialGC",
                      "-Xms" + heap, "-Xmx" + heap, "-Xmn4m"});
  }

  static nlohmann::json factors() { return nlohmann::json::parse(read_file("costs.json")).at("factors"); }

  static void write_program(const std::string& path, const std::string& script) {
    write_file(path, "#!/bin/sh\n" + script + '\n');
    std::filesystem::permissions(path, std::filesystem::perms::owner_all);
  }

  static constexpr const char* kSlow =
      R"(costs.factors={"young_fixed": 3, "copying": 3, "paging": 3, "full_fixed": 3, "marking": 3, "compacting": 3})";

 private:
  Workspace workspace_;
};

TEST_F(Calibrating, OnALogSaysWhichOptionsWereGuessedOrAreNotModelled) {
  paused({});
  write_file("gc.log", read_file("out/gc.log"));
  const std::string printed = run_gcsim({"calibrate", "s.json", "--log", "gc.log", "-o", "c.json", "-XX:+UseNUMA"}).out;
  EXPECT_THAT(printed, HasSubstr("The log does not give all of the JVM's options"));
  EXPECT_THAT(printed, HasSubstr("UseNUMA"));
}

TEST_F(Calibrating, OnALogPredictsOtherFlagsAndOtherCollectors) {
  paused({"--set", kSlow});
  ASSERT_EQ(calibrate_on_last_run().status, 0);
  for (const std::string other : {"flags=-XX:+UseSerialGC -Xmx32m -Xmn20m",
                                  "flags=-XX:+UseParallelGC -XX:-UseAdaptiveSizePolicy -Xms16m -Xmx16m"}) {
    EXPECT_NEAR(paused({"--set", other, "--set", "costs=costs.json"}) / paused({"--set", other, "--set", kSlow}), 1,
                0.02);
  }
}

TEST_F(Calibrating, OnALogWithoutFullCollectionsScalesThoseLikeTheYoungOnes) {
  paused({"--set", kSlow, "-Xms64m", "-Xmx64m"});
  ASSERT_EQ(column_of("out/runs.csv", "full_collections").front(), "0");
  ASSERT_EQ(calibrate_on_last_run("64m").status, 0);
  EXPECT_NEAR(factors().at("compacting").get<double>(), 3, 0.05);
}

TEST_F(Calibrating, OnAShortLogPutsHalfOfASmallDifferenceDownToChance) {
  paused({"--set", R"(costs.factors={"young_fixed": 1.1, "copying": 1.1, "paging": 1.1})"});
  ASSERT_EQ(calibrate_on_last_run().status, 0);
  EXPECT_NEAR(factors().at("copying").get<double>(), 1.05, 0.01);
}

TEST_F(Calibrating, OnALogOfG1CountsItsMixedPausesWithTheYoungOnes) {
  const std::string g1 = "flags=-XX:+UseG1GC -Xms16m -Xmx16m -Xmn4m -XX:MaxTenuringThreshold=0";
  const double real = paused({"--set", g1, "--set", kSlow});
  ASSERT_NE(column_of("out/runs.csv", "mixed_collections").front(), "0");
  write_file("gc.log", read_file("out/gc.log"));
  EXPECT_THAT(run_gcsim({"calibrate", "s.json", "--log", "gc.log", "-o", "costs.json", "-Xms16m", "-Xmx16m", "-Xmn4m",
                         "-XX:MaxTenuringThreshold=0"})
                  .out,
              HasSubstr("mixed pauses"));
  EXPECT_NEAR(factors().at("copying").get<double>(), 3, 0.3);
  EXPECT_NEAR(paused({"--set", g1, "--set", "costs=costs.json"}) / real, 1, 0.1);
}

TEST_F(Calibrating, OnALogOfTotalsNeedsItsOptionsAndTakesTheRecordingsJdk) {
  write_file("t.gctrace", "gctrace 2\n#@ jdk 17\narray 1 0 1000\ngc\ngc\n");
  write_file("gc.log", R"([0.003s][info][gc] Using Serial
[0.021s][info][gc] GC(0) Pause Full (System.gc()) 1M->0M(15M) 2.310ms
[0.023s][info][gc] GC(1) Pause Full (System.gc()) 0M->0M(15M) 1.907ms
)");
  std::vector<std::string> command{"calibrate", "t.gctrace", "--log", "gc.log", "-o", "costs.json"};
  EXPECT_THAT(run_gcsim(command).err, HasSubstr("give its JVM's options"));
  command.insert(command.end(), {"-Xms16m", "-Xmx16m"});
  EXPECT_THAT(run_gcsim(command).out, HasSubstr("rules of JDK 17"));
}

TEST_F(Calibrating, RefusesTheLogOfAnotherProgramAndWritesNothing) {
  paused({"--set", "workload.allocate=200m"});
  const CommandResult result = calibrate_on_last_run();
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("the same program on the same input"));
  EXPECT_FALSE(std::filesystem::exists("costs.json"));
}

TEST_F(Calibrating, LeavesItsMarkInEveryResultThatShowsTimes) {
  EXPECT_THAT(succeed({"run", "s.json", "-o", "out"}).out, HasSubstr("Times come from the default costs"));
  ASSERT_EQ(calibrate_on_last_run().status, 0);
  const std::string sentence = "Times come from costs calibrated on a log";
  EXPECT_THAT(run_gcsim({"run", "s.json", "--set", "costs=costs.json", "-o", "new"}).out, HasSubstr(sentence));
  EXPECT_THAT(run_gcsim({"explain", "new"}).out, HasSubstr(sentence));
  for (const char* file :
       {"new/report.html", "new/latex/report.tex", "new/latex/pauses.tex", "new/figures/pauses.gp"}) {
    EXPECT_THAT(read_file(file), HasSubstr("Times come")) << file;
  }
  EXPECT_THAT(succeed({"run", "s.json", "--set", "costs.copy_byte=1ns", "-o", "own"}).out,
              HasSubstr("the scenario's own costs"));
}

TEST_F(Calibrating, OnAMachineScalesByTheProbesTimes) {
  write_program("jdk/javac", "test -f Probe.java");
  const auto copying = [](const std::string& nanoseconds) {
    write_program("jdk/java", "echo probe 1.8 " + nanoseconds + " 9000000");
    EXPECT_EQ(run_gcsim({"calibrate", "--java", "jdk/java", "-o", "costs.json", "--overwrite"}).status, 0);
    return factors().at("copying").get<double>();
  };
  EXPECT_NEAR(copying("60000000") / copying("20000000"), 3, 0.03);
}

TEST_F(Calibrating, OnAMachineHasTimesToCompareWithOnEveryJdk) {
  write_program("jdk/javac", "true");
  for (const unsigned version : jdk_versions()) {
    write_program("jdk/java", "echo probe " + std::to_string(version) + " 9000000 9000000");
    EXPECT_EQ(run_gcsim({"calibrate", "--java", "jdk/java", "-o", "costs.json", "--overwrite"}).status, 0) << version;
  }
}

TEST_F(Calibrating, OnAMachineRunsTheProbeOnARealJdk) {
  if (std::string_view(GCSIM_JDK).empty()) GTEST_SKIP() << "there is no JDK here";
  const std::string java = std::string(GCSIM_JDK) + "/bin/java";
  const CommandResult result = run_gcsim({"calibrate", "--java", java, "-o", "costs.json"});
  ASSERT_EQ(result.status, 0) << result.err;
  EXPECT_GT(paused({"--set", "costs=costs.json"}), 0);
}

TEST_F(Calibrating, SaysWhatIsMissingAndReplacesNoFileUnasked) {
  EXPECT_THAT(run_gcsim({"calibrate", "--java", "jre/java", "-o", "c.json"}).err, HasSubstr("with `javac` beside it"));
  EXPECT_THAT(run_gcsim({"calibrate", "s.json", "-o", "c.json"}).err, HasSubstr("give both or neither"));
  EXPECT_THAT(run_gcsim({"calibrate", "-o", "s.json"}).err, HasSubstr("--overwrite"));
}

TEST_F(Calibrating, CanBeUndoneByTheCostsOfTheFirstRelease) {
  write_file("t.gctrace", "gctrace 1\nalloc 1 1000 0\ngc\n");
  const std::string old_costs = "costs=" + source_path("docs/examples/costs-0.1.0.json").string();
  // A fixed millisecond, and one object of 1,000 bytes marked and moved.
  EXPECT_EQ(paused({"--set", R"(workload={"trace": "t.gctrace"})", "--set", "jdk=8", "--set", old_costs}),
            1'000'000 + 20 + 35 + 100);
}

}  // namespace
}  // namespace gcsim
