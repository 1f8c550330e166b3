#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/sim/studies/study_testing.h"

namespace gcsim {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

class Excerpt : public testing::Test {
 protected:
  Excerpt() {
    write_burst_trace();
    write_scenario();
  }

  static auto is_refused_for(const std::string& cause) {
    return AllOf(Field(&CommandResult::status, 2), Field(&CommandResult::err, HasSubstr(cause)));
  }

  Workspace workspace_;
};

TEST_F(Excerpt, ASelectionHasTheTablesOfAStudyOfThoseRunsAlone) {
  succeed({"compare", "s.json", "-o", "all"});
  const auto before = tables_in("all");
  succeed({"report", "all", "--where", "collector=CMS,parallel", "-o", "some"});
  succeed({"compare", "s.json", "--collectors", "parallel,cms", "-o", "direct"});
  EXPECT_EQ(tables_in("some"), tables_in("direct"));
  EXPECT_EQ(tables_in("all"), before);
}

TEST_F(Excerpt, TheFirstValueThatIsKeptReplacesABaselineThatIsNot) {
  succeed({"compare", "s.json", "--collectors", "serial,cms", "-o", "all"});
  succeed({"report", "all", "--where", "weight=50,90", "-o", "some"});
  EXPECT_THAT(column_of("some/runs.csv", "baseline_setting"), ElementsAre("1", "1", "3", "3"));
}

TEST_F(Excerpt, PartsOfASweepJoinToTheWholeWithWhatTheyShareTakenOnce) {
  succeed({"run", "s.json", "--set", R"(sweep.Xmn=["1m","2m"])", "-o", "low"});
  succeed({"run", "s.json", "--set", R"(sweep.Xmn=["2m","3m"])", "-o", "high"});
  succeed({"run", "s.json", "--set", R"(sweep.Xmn=["1m","2m","3m"])", "-o", "direct"});
  succeed({"report", "low", "high", "-o", "joined"});
  EXPECT_EQ(tables_in("joined"), tables_in("direct"));
}

TEST_F(Excerpt, SelectionsFromOneStudyJoinToItAgain) {
  succeed({"compare", "s.json", "--collectors", "serial,cms", "-o", "all"});
  succeed({"report", "all", "--where", "collector=serial", "-o", "a"});
  succeed({"report", "all", "--where", "collector=cms", "-o", "b"});
  EXPECT_THAT(succeed({"report", "a", "b", "-o", "joined"}).out, testing::Not(HasSubstr("only the runs")));
  EXPECT_EQ(tables_in("joined"), tables_in("all"));
}

TEST_F(Excerpt, StudiesOfDifferentWorkloadsJoinToASuite) {
  succeed({"compare", "s.json", "--collectors", "serial", "--set", "name=burst", "-o", "a"});
  write_burst_trace(100);
  succeed({"compare", "s.json", "--collectors", "serial", "--set", "name=calm", "-o", "b"});
  EXPECT_THAT(succeed({"report", "a", "b", "-o", "joined"}).out, HasSubstr("over 2 workloads"));
  EXPECT_THAT(column_of("joined/runs.csv", "workload"), ElementsAre("burst", "burst", "burst", "calm", "calm", "calm"));
  EXPECT_THAT(column_of("joined/runs.csv", "baseline_setting"), ElementsAre("1", "1", "1", "4", "4", "4"));
  EXPECT_THAT(column_of("joined/suite.csv", "measure"), Contains("pause_total_ns").Times(3));
}

TEST_F(Excerpt, RunsWithOtherFlagsAreNotTakenForReplications) {
  succeed({"run", "s.json", "-o", "a"});
  succeed({"run", "s.json", "-Xmn2m", "--set", "seed=2", "-o", "b"});
  succeed({"report", "a", "b/", "-o", "joined"});
  EXPECT_THAT(column_of("joined/runs.csv", "study"), ElementsAre("a", "b"));
  EXPECT_THAT(column_of("joined/runs.csv", "baseline_setting"), Each("1"));
}

TEST_F(Excerpt, ItsRunsAreExplainedAsTheyWere) {
  succeed({"compare", "s.json", "--collectors", "serial", "-o", "all"});
  succeed({"report", "all", "--where", "weight=50", "-o", "some"});
  EXPECT_EQ(run_gcsim({"explain", "some", "--no-trials"}).out,
            run_gcsim({"explain", "all", "--run", "2", "--no-trials"}).out.replace(0, 8, "In run 1"));
  EXPECT_THAT(run_gcsim({"explain", "some"}).out, HasSubstr("taken from other"));
}

TEST_F(Excerpt, WhatCannotBeSelectedOrJoinedIsRefusedWithItsCause) {
  succeed({"compare", "s.json", "--collectors", "serial", "-o", "all"});
  succeed({"run", "s.json", "-o", "one"});
  succeed({"log", "one/gc.log", "-o", "logged"});
  EXPECT_THAT(run_gcsim({"report", "all", "--where", "wieght=10"}), is_refused_for("weight"));
  EXPECT_THAT(run_gcsim({"report", "all", "--where", "weight=10,11"}), is_refused_for("expected 10, 50 or 90"));
  EXPECT_THAT(run_gcsim({"report", "all", "--where", "weight"}), is_refused_for("a column and its values"));
  EXPECT_THAT(run_gcsim({"report", "all", "one"}), is_refused_for("expected `compare`"));
  EXPECT_THAT(run_gcsim({"report", "logged", "one"}), is_refused_for("gcsim log"));
  EXPECT_THAT(run_gcsim({"report", "all", "--where", "weight=10", "-o", "./all/", "--overwrite"}),
              is_refused_for("another folder"));
  EXPECT_FALSE(std::filesystem::exists("results"));
}

}  // namespace
}  // namespace gcsim
