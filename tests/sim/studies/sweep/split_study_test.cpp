// However a study is split up, its tables are those of its runs done one by one.

#include <filesystem>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/sim/studies/study_testing.h"
#include "tests/support/csv_table.h"

namespace gcsim {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class SplitStudy : public testing::Test {
 protected:
  SplitStudy() {
    write_file("s.json", R"({"flags": "-XX:+UseSerialGC -Xms8m -Xmx8m", "replications": 2,
                            "workload": {"size": "1k", "phases": [{"allocate": "30m", "objects": {"lifetime": {"mean": "1m"}}}]},
                            "sweep": {"Xmn": ["1m", "2m"], "AdaptiveSizePolicyWeight": [10, 90]}})");
    succeed({"run", "s.json", "-j", "1", "-o", "whole"});
  }

  static void run_shard(const std::string& shard) { succeed({"run", "s.json", "--shard", shard, "-o", "parts"}); }
  static std::string merge_error() {
    const CommandResult result = run_gcsim({"report", "parts"});
    EXPECT_EQ(result.status, 2);
    EXPECT_FALSE(fs::exists("parts/runs.csv"));
    return result.err;
  }

  Workspace workspace;
};

TEST_F(SplitStudy, GivesEverySettingTheSameSeedsAndEachSeedAnotherProgram) {
  EXPECT_THAT(column_of("whole/runs.csv", "seed"), testing::ElementsAre("1", "2", "1", "2", "1", "2", "1", "2"));
  const std::vector<std::string> promoted = column_of("whole/runs.csv", "promoted_bytes");
  EXPECT_NE(promoted[6], promoted[7]);
  succeed({"run", "s.json", "--set", "sweep={}", "--set", "replications=1", "--set", "seed=2", "-Xmn2m",
           "-XX:AdaptiveSizePolicyWeight=90", "-o", "lone"});
  const CsvTable lone("lone/runs.csv");
  const CsvTable whole("whole/runs.csv");
  for (const std::string& column : lone.columns().subspan(2)) {
    EXPECT_EQ(lone.rows()[0].text(column), whole.rows()[7].text(column)) << column;
  }
}

TEST_F(SplitStudy, HasTheSameBytesOnSeveralThreads) {
  succeed({"run", "s.json", "-j", "5", "-o", "threads"});
  EXPECT_EQ(tables_in("threads"), tables_in("whole"));
}

TEST_F(SplitStudy, HasTheSameBytesInShardsRunInAnyOrder) {
  run_shard("3/3");
  run_shard("1/3");
  EXPECT_THAT(merge_error(), HasSubstr("shard 2/3 is missing"));
  run_shard("2/3");
  succeed({"report", "parts"});
  EXPECT_EQ(tables_in("parts"), tables_in("whole"));
  EXPECT_FALSE(fs::exists("parts/shards"));
}

TEST_F(SplitStudy, NamesAShardOfAnotherStudy) {
  run_shard("1/2");
  EXPECT_EQ(run_gcsim({"run", "s.json", "--set", "seed=5", "--shard", "2/2", "-o", "parts"}).status, 2);
  succeed({"run", "s.json", "--set", "seed=5", "--shard", "2/2", "-o", "other"});
  fs::copy("other/shards/2-of-2.journal", "parts/shards");
  EXPECT_THAT(merge_error(), HasSubstr("2-of-2.journal: this shard belongs to another study"));
}

TEST_F(SplitStudy, HasTheSameBytesWhenResumedFromAJournalCutOrDamagedAnywhere) {
  run_shard("1/1");
  fs::rename("parts", "template");
  const std::string journal = read_file("template/shards/1-of-1.journal");
  for (const std::size_t place : {std::size_t{5}, journal.size() / 3, journal.size() - 1}) {
    for (const std::string& left :
         {journal.substr(0, place), std::string(journal).replace(std::max<std::size_t>(place, 100), 1, "~")}) {
      fs::remove_all("parts");
      fs::copy("template", "parts");
      write_file("parts/shards/1-of-1.journal", left);
      EXPECT_THAT(merge_error(), HasSubstr("resume"));
      const CommandResult resumed = succeed({"run", "s.json", "-o", "parts"});
      EXPECT_EQ(resumed.err.find("7 of 8 runs are done") != std::string::npos, place == journal.size() - 1);
      EXPECT_EQ(tables_in("parts"), tables_in("whole"));
    }
  }
}

}  // namespace
}  // namespace gcsim
