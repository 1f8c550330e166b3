// A simulation's gc.log from JDK 11 on: against what the real JVMs printed, and as `gcsim log` reads it.

#include <algorithm>
#include <filesystem>

#include <absl/strings/ascii.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "sim/system/byte_reader.h"
#include "tests/sim/logs/log_wording.h"
#include "tests/sim/studies/study_testing.h"
#include "tests/support/csv_table.h"

namespace gcsim {
namespace {

struct LoggingJvm {
  unsigned jdk;
  std::string collector;

  friend std::ostream& operator<<(std::ostream& out, const LoggingJvm& jvm) { return out << jvm.collector << jvm.jdk; }
};

// Between them, these have young collections that fail and that are refused, a heap that grows, and System.gc().
constexpr std::array kOwnLogHeaps{"-Xms18m -Xmx18m -Xmn10m", "-Xms30m -Xmx30m -Xmn10m", "-Xms12m -Xmx60m -Xmn10m"};

class UnifiedOwnLog : public testing::TestWithParam<LoggingJvm> {
 protected:
  static std::string simulate(const std::string& options) {
    write_file("s.json", fmt::format(R"({{"jdk": {}, "flags": "-XX:+Use{}GC {}", "machine": {{"processors": 2}},
        "workload": {{"size": 1000, "phases": [
          {{"allocate": "30m", "objects": {{"share": "3%", "lifetime": "12m"}}}},
          {{"gc": true, "phases": [
            {{"allocate": "13m", "objects": {{"lifetime": "90m"}}}},
            {{"allocate": "120m", "duration": "12s", "objects": {{"share": "3%", "lifetime": "12m"}}}}]}},
          {{"allocate": "20m", "objects": {{"share": "1%", "reference": "weak", "lifetime": "2m"}}}}]}}}})",
                                     GetParam().jdk, GetParam().collector, options));
    succeed({"run", "s.json", "--overwrite", "-o", "run"});
    return read_file("run/gc.log");
  }

  static LogWording real(const std::vector<std::string>& names, bool details = false) {
    LogWording wording;
    for (const std::string& name : names) {
      ByteReader bytes(source_path("tests/sim/logs") / (name + ".log.zst"));
      while (bytes.grow()) {
      }
      wording.add(std::string(bytes.window()), details);
    }
    return wording;
  }

  static std::string judged(std::string_view trouble) {
    return fmt::format("judged/{}{}-{}", absl::AsciiStrToLower(GetParam().collector), GetParam().jdk, trouble);
  }

  static LogWording real_by_default() {
    const auto& [jdk, collector] = GetParam();
    if (collector == "ConcMarkSweep") return real({"recorded/cms11", judged("crumbs"), judged("fails")});
    return real(
        {fmt::format(fmt::runtime(collector == "Serial" ? "recorded/serial{}-fails" : "recorded/parallel{}"), jdk),
         judged("burst"), judged("details")});
  }

 private:
  Workspace workspace_;
};

TEST_P(UnifiedOwnLog, HasTheLinesOfTheRealJvmInTheirOrder) {
  LogWording own;
  for (const std::string heap : kOwnLogHeaps)
    own.add(simulate(heap + (GetParam().collector == "ConcMarkSweep" ? " -XX:+CMSScavengeBeforeRemark" : "")));
  // As the real JVM had for its log of details.
  if (GetParam().collector == "Serial") own.add(simulate(std::string(kOwnLogHeaps[0]) + " -XX:ParallelGCThreads=1"));
  const LogWording jvm = real_by_default();
  EXPECT_THAT(own.lines, testing::ContainerEq(jvm.lines));
  std::erase_if(own.neighbours, [&](const auto& pair) { return jvm.neighbours.contains(pair); });
  EXPECT_THAT(own.neighbours, testing::IsEmpty());
}

TEST_P(UnifiedOwnLog, IsReadBackAsTheSameCollections) {
  for (const std::string heap : kOwnLogHeaps) {
    SCOPED_TRACE(heap);
    simulate(heap);
    succeed({"log", "run/gc.log", "--overwrite", "-o", "read"});
    for (const std::string_view column : {"kind", "cause", "promotion_failed", "reason"}) {
      EXPECT_EQ(column_of("read/collections.csv", column), column_of("run/collections.csv", column)) << column;
    }
    for (const std::string_view column : {"collector", "rules_jdk", "full_collections", "forced_full_collections"}) {
      EXPECT_EQ(column_of("read/runs.csv", column), column_of("run/runs.csv", column)) << column;
    }
    const CsvTable read("read/collections.csv");
    const CsvTable run("run/collections.csv");
    for (std::size_t i = 0; i < std::min(read.rows().size(), run.rows().size()); ++i) {
      // The heap between a young and a full collection may be logged only in megabytes.
      if (i + 1 < run.rows().size() && run.rows()[i].text("kind") == "young" &&
          run.rows()[i + 1].text("kind") == "full")
        continue;
      EXPECT_EQ(read.rows()[i].whole("old_after_bytes"), run.rows()[i].whole("old_after_bytes") / 1024 * 1024) << i;
    }
  }
}

TEST_P(UnifiedOwnLog, ShowsWhichFullCollectionsWereForALargeObject) {
  write_file("s.json", fmt::format(R"({{"jdk": {}, "workload": {{"size": "7m", "allocate": "60m"}},
      "flags": "-XX:+Use{}GC -Xms24m -Xmx24m -Xmn6m -XX:PretenureSizeThreshold=1m"}})",
                                   GetParam().jdk, GetParam().collector));
  succeed({"run", "s.json", "-o", "run"});
  succeed({"log", "run/gc.log", "-o", "read"});
  EXPECT_THAT(column_of("run/collections.csv", "kind"), testing::Contains("full"));
  EXPECT_EQ(column_of("read/collections.csv", "reason"), column_of("run/collections.csv", "reason"));
}

TEST_P(UnifiedOwnLog, AddsTheAgesTlabsAndReferencesThatXlogSelects) {
  if (GetParam().collector == "ConcMarkSweep") GTEST_SKIP() << "ParNew's lines are DefNew's";
  LogWording own;
  own.add(
      simulate("-Xms30m -Xmx30m -Xmn10m -XX:ParallelGCThreads=1 -Xlog:gc+age=trace,gc+tlab=trace,gc+phases+ref=debug"),
      true);
  EXPECT_THAT(own.lines, testing::ContainerEq(real({judged("details")}, true).lines));
}

INSTANTIATE_TEST_SUITE_P(Jvms, UnifiedOwnLog,
                         testing::ValuesIn(std::vector<LoggingJvm>{{11, "Serial"},
                                                                   {11, "Parallel"},
                                                                   {11, "ConcMarkSweep"},
                                                                   {17, "Serial"},
                                                                   {17, "Parallel"},
                                                                   {21, "Serial"},
                                                                   {21, "Parallel"},
                                                                   {25, "Serial"},
                                                                   {25, "Parallel"}}),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace gcsim
