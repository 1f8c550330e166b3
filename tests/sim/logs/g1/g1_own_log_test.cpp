// A simulated G1's gc.log: against what the real JVMs printed, and as `gcsim log` reads it.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/sim/logs/log_texts.h"
#include "tests/sim/logs/log_wording.h"
#include "tests/sim/studies/study_testing.h"
#include "tests/support/csv_table.h"

namespace gcsim {
namespace {

class G1OwnLog : public testing::TestWithParam<unsigned> {
 protected:
  // It has mixed pauses, humongous objects, evacuation failures, full collections and aborted cycles.
  static std::string simulate(const std::string& options = "") {
    write_file("s.json", fmt::format(R"({{"jdk": {}, "flags": "-XX:+UseG1GC -Xms48m -Xmx48m {}",
        "machine": {{"processors": 2}}, "workload": {{"size": 1024, "rate": "1g/s", "phases": [
          {{"allocate": "200m", "objects": [{{"share": "12%", "lifetime": {{"mean": "130m"}}}},
                                           {{"share": "6%", "size": "1500k", "lifetime": "20m"}}, {{}}]}},
          {{"allocate": "26m", "objects": {{"lifetime": "phase"}}}},
          {{"allocate": "60m", "gc": true, "objects": {{"share": "12%", "lifetime": "100m"}}}},
          {{"allocate": "30m"}}]}}}})",
                                     GetParam(), options));
    succeed({"run", "s.json", "--overwrite", "-o", "run"});
    return read_file("run/gc.log");
  }

 private:
  Workspace workspace_;
};

TEST_P(G1OwnLog, HasOnlyLinesThatTheRealJvmPrints) {
  LogWording own;
  own.add(simulate());
  LogWording real;
  for (const std::string_view name : {"eventful", "steady"}) {
    real.add(text_of(lines_of_file(source_path(fmt::format("tests/sim/logs/g1/{}{}.log.zst", name, GetParam())))));
  }
  // The real programs did not have every step with every cause.
  const auto without_step_and_cause = [](const std::set<std::string>& lines) {
    static const std::regex step_and_cause(R"(Young \([A-Za-z ]+\) \(G# [A-Za-z ]+\))");
    std::set<std::string> plain;
    for (const std::string& line : lines) plain.insert(std::regex_replace(line, step_and_cause, "Young"));
    return plain;
  };
  EXPECT_THAT(without_step_and_cause(own.lines), testing::IsSubsetOf(without_step_and_cause(real.lines)));
  EXPECT_GT(own.lines.size(), real.lines.size() / 2);
}

TEST_P(G1OwnLog, IsReadBackAsTheSameRun) {
  for (const std::string options :
       {"", "-Xmn12m -XX:+ExplicitGCInvokesConcurrent", "-XX:G1HeapRegionSize=2m -Xmx64m"}) {
    SCOPED_TRACE(options);
    simulate(options);
    succeed({"log", "run/gc.log", "--overwrite", "-o", "read"});
    const auto expect_same = [](const std::string& table, std::initializer_list<std::string_view> columns) {
      for (const std::string_view column : columns) {
        EXPECT_EQ(column_of("read/" + table, column), column_of("run/" + table, column)) << table << ' ' << column;
      }
    };
    expect_same("runs.csv", {"collector", "young_collections", "mixed_collections", "full_collections",
                             "concurrent_cycles", "evacuation_failures"});
    expect_same("collections.csv", {"kind", "step", "promotion_failed", "reason", "workers", "eden_regions_before",
                                    "survivor_regions_after", "old_regions_after", "humongous_regions_before"});
    if (!options.empty()) continue;
    const CsvTable run("run/runs.csv");
    for (const std::string_view column : {"mixed_collections", "full_collections", "evacuation_failures"}) {
      EXPECT_GT(run.rows().front().whole(column), 0U) << column;
    }
  }
}

TEST_P(G1OwnLog, GivesBackItsCyclesAndPauses) {
  simulate("-Xlog:gc+age=trace");
  succeed({"log", "run/gc.log", "-o", "read"});
  for (const auto& [table, column] : {std::pair{"cycles.csv", "outcome"},
                                      {"cycles.csv", "after_gc"},
                                      {"pauses.csv", "kind"},
                                      {"ages.csv", "size_bytes"}}) {
    EXPECT_EQ(column_of(std::string("read/") + table, column), column_of(std::string("run/") + table, column))
        << column;
  }
}

INSTANTIATE_TEST_SUITE_P(Jdks, G1OwnLog, testing::Values(11, 17, 21, 25), testing::PrintToStringParamName());

}  // namespace
}  // namespace gcsim
