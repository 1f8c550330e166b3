// What release 0.1.0 wrote still opens whole. tests/stored/write.sh says how each file was made.

#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "sim/studies/results/manifest.h"
#include "tests/sim/studies/study_testing.h"
#include "tests/support/csv_table.h"

namespace gcsim {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::IsSubsetOf;
using testing::Not;
using testing::SizeIs;
using Strings = std::vector<std::string>;

// A later release may add columns and rows.
void expect_to_say_all_of(const fs::path& table, const fs::path& stored) {
  const CsvTable earlier(stored);
  for (const std::string& column : earlier.columns()) {
    EXPECT_EQ(column_of(table, column), column_of(stored, column)) << table << ": " << column;
  }
}

Strings lines_of(const fs::path& file) { return absl::StrSplit(read_file(file), '\n', absl::SkipEmpty()); }

std::string printed_by(const Strings& command) {
  const CommandResult result = run_gcsim(command);
  EXPECT_EQ(result.status, 0) << testing::PrintToString(command) << ": " << result.err;
  return result.out;
}

class StoredByTheFirstRelease : public testing::Test {
 protected:
  StoredByTheFirstRelease() { fs::copy(source_path("tests/stored/0.1.0"), ".", fs::copy_options::recursive); }

  // As the changelog says to get them.
  static std::string old_costs() { return "costs=" + source_path("docs/examples/costs-0.1.0.json").string(); }

  Workspace workspace;
};

TEST_F(StoredByTheFirstRelease, ResultsAreReportedWithTheirOwnFiguresAndTablesUntouched) {
  for (const auto& [folder, row] : {std::pair{"run", "serial +5 +6 +3.62 MB +8.42 ms +93.1%"},
                                    std::pair{"compare", "cms +90 +9 +2 +2 +3.66 MB +5.94 ms +95.1%"},
                                    std::pair{"log", "serial +39 +6 +36.5 MB +551 ms"}}) {
    const auto tables = tables_in(folder);
    EXPECT_THAT(printed_by({"report", folder}), testing::ContainsRegex(row));
    EXPECT_THAT(read_file(fs::path(folder) / "report.html"), HasSubstr("Results by setting"));
    EXPECT_TRUE(fs::exists(fs::path(folder) / "figures/heap.dat"));
    EXPECT_EQ(tables_in(folder), tables);
  }
}

TEST_F(StoredByTheFirstRelease, ResultsGetTheCaveatForAFlagThatIsNotModelled) {
  EXPECT_THAT(succeed({"report", "unmodelled"}).out, HasSubstr("Caveat: These options give uncompressed"));
  EXPECT_THAT(succeed({"report", "run"}).out, Not(HasSubstr("Caveat")));
}

TEST_F(StoredByTheFirstRelease, EveryRunCollectionAndCycleIsExplained) {
  for (const std::string folder : {"run", "compare", "log"}) {
    for (const std::string& run : column_of(folder + "/runs.csv", "run")) printed_by({"explain", folder, "--run", run});
    for (const auto& [table, key] : {std::pair{"/collections.csv", "gc"}, std::pair{"/cycles.csv", "cycle"}}) {
      const CsvTable rows(folder + table);
      for (const CsvRow& row : rows.rows()) {
        printed_by(
            {"explain", folder, fmt::format("--run={}", row.text("run")), fmt::format("--{}={}", key, row.text(key))});
      }
    }
  }
  EXPECT_THAT(printed_by({"explain", "log"}), AllOf(HasSubstr("157 ms"), HasSubstr("5.86 MB")));
}

TEST_F(StoredByTheFirstRelease, ShardsMergeIntoTheTablesOfTheUnsplitStudy) {
  succeed({"report", "shards"});
  for (const std::string table : {"runs.csv", "collections.csv", "cycles.csv"}) {
    EXPECT_EQ(read_file("shards/" + table), read_file("compare/" + table));
  }
  for (const std::string table : {"averages.csv", "open_loop.csv"}) {
    expect_to_say_all_of("shards/" + table, "compare/" + table);
  }
  EXPECT_EQ(column_of("shards/summary.csv", "mean"), column_of("compare/summary.csv", "mean"));
  EXPECT_TRUE(read_results("shards").finished);
}

TEST_F(StoredByTheFirstRelease, AnUnfinishedStudyIsNotResumedButItsFinishedRunsAreShown) {
  const std::string journal = read_file("unfinished/shards/1-of-1.journal");
  Strings command = read_results("unfinished").command;
  command.erase(command.begin());
  const CommandResult resumed = run_gcsim(command);
  EXPECT_EQ(resumed.status, 2);
  EXPECT_THAT(resumed.err, AllOf(HasSubstr("other code"), HasSubstr("gcsim report")));
  EXPECT_EQ(std::distance(fs::directory_iterator("unfinished"), {}), 2);

  for (int time = 0; time < 2; ++time) EXPECT_THAT(printed_by({"report", "unfinished"}), HasSubstr("Only 4 of 8 runs"));
  EXPECT_THAT(read_file("unfinished/report.html"), HasSubstr("Only 4 of 8 runs"));
  EXPECT_THAT(read_file("unfinished/latex/report.tex"), HasSubstr("Only 4 of 8 runs"));
  EXPECT_THAT(lines_of("unfinished/runs.csv"), AllOf(SizeIs(5), IsSubsetOf(lines_of("compare/runs.csv"))));
  EXPECT_FALSE(read_results("unfinished").finished);
  EXPECT_TRUE(read_file("unfinished/shards/1-of-1.journal") == journal);
}

TEST_F(StoredByTheFirstRelease, AnyShardsAreShownAndStillMergeOnceTheOthersArrive) {
  for (unsigned present = 1; present < 7; ++present) {
    const fs::path folder = std::to_string(present);
    fs::copy("shards", folder, fs::copy_options::recursive);
    for (unsigned shard = 1; shard <= 3; ++shard) {
      if ((present >> (shard - 1)) % 2 == 0) fs::remove(folder / fmt::format("shards/{}-of-3.journal", shard));
    }
    EXPECT_THAT(printed_by({"report", folder}), AllOf(HasSubstr(" of 8 runs are shown"), HasSubstr("/3 is missing")));
    fs::copy("shards/shards", folder / "shards", fs::copy_options::recursive | fs::copy_options::skip_existing);
    EXPECT_THAT(succeed({"report", folder}).out, Not(HasSubstr("unfinished")));
    EXPECT_EQ(read_file(folder / "runs.csv"), read_file("compare/runs.csv"));
  }
}

TEST_F(StoredByTheFirstRelease, TheFinishedRunsOfAnUnfinishedStudyAreExplainedWithItsCaveat) {
  fs::remove("shards/shards/1-of-3.journal");
  succeed({"report", "shards"});
  EXPECT_THAT(printed_by({"explain", "shards"}), AllOf(HasSubstr("In run 2 "), HasSubstr("Only 5 of 8 runs")));
  EXPECT_THAT(run_gcsim({"explain", "shards", "--run", "4"}).err, HasSubstr("run 4 is not finished"));
}

TEST_F(StoredByTheFirstRelease, AnUnfinishedStudyIsShownBesideTheResultsThatItWasToReplace) {
  fs::copy("unfinished/shards", "run/shards");
  fs::copy("unfinished/manifest.json", "run/shards");
  const auto earlier = tables_in("run");
  const std::string page = read_file("run/report.html");
  EXPECT_THAT(printed_by({"report", "run"}), HasSubstr("run/unfinished/report.html"));
  EXPECT_THAT(lines_of("run/unfinished/runs.csv"), SizeIs(5));
  EXPECT_THAT(printed_by({"explain", "run"}), HasSubstr("Only 4 of 8 runs"));
  EXPECT_EQ(tables_in("run"), earlier);
  EXPECT_TRUE(read_file("run/report.html") == page);
  succeed({"run", "program.json", "-o", "run", "--overwrite"});
  EXPECT_FALSE(fs::exists("run/unfinished"));
}

TEST_F(StoredByTheFirstRelease, EveryKindOfTraceHasItsEventsAndRunsAsItsProgramDid) {
  const auto lines_in = [](const std::string& text) -> std::vector<std::string> { return absl::StrSplit(text, '\n'); };
  for (const std::string name : {"t.gctrace", "t.gctrace.gz", "t.gctrace.zst", "t.gctb", "t.gctb.xz", "t.gctb.zst"}) {
    EXPECT_THAT(lines_in(printed_by({"trace", "stats", "traces/" + name})),
                testing::UnorderedElementsAreArray(lines_in(read_file("traces/stats.txt"))));
    printed_by({"trace", "convert", "traces/" + name, name + ".gctrace"});
    EXPECT_EQ(read_file(name + ".gctrace"), read_file("traces/t.gctrace"));
    succeed({"run", "program.json", "--set", "workload.trace=traces/" + name, "--set", old_costs(), "-o", name});
    expect_to_say_all_of(name + "/collections.csv", "run/collections.csv");
  }
}

TEST_F(StoredByTheFirstRelease, AFittedScenarioRunsToTheSameFiguresOverTheOldCosts) {
  const auto parse = [](const fs::path& file) { return nlohmann::json::parse(read_file(file), nullptr, true, true); };
  nlohmann::json costs = parse(source_path("docs/examples/costs-0.1.0.json"));
  costs.update(parse("fitted.json").at("costs"));
  succeed({"run", "fitted.json", "--set", "costs=" + costs.dump(), "-o", "again"});
  expect_to_say_all_of("again/runs.csv", "fitted/runs.csv");
}

TEST_F(StoredByTheFirstRelease, TheScenarioInAManifestRepeatsItsStudy) {
  write_file("again.json", read_results("compare").scenario);
  succeed({"compare", "again.json", "--set", old_costs(), "-o", "again"});
  for (const std::string table : {"runs.csv", "collections.csv", "cycles.csv"}) {
    expect_to_say_all_of("again/" + table, "compare/" + table);
  }
}

}  // namespace
}  // namespace gcsim
