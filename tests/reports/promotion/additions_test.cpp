#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "reports/explain/explanation.h"
#include "reports/promotion/average_advisor.h"
#include "reports/promotion/weight_figures.h"
#include "reports/promotion/weight_findings.h"
#include "tests/support/partial_table.h"
#include "tests/support/workspace.h"

namespace gcsim {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

// One run that locked in, to be reported on with the weight study's additions and without.
class WeightAdditions : public testing::Test {
 protected:
  WeightAdditions() {
    write_table(kRuns.with_axes({}).info(),
                "run,setting,collector,outcome,young_collections,full_collections,locked_in,lock_in_gc,max_old_bytes\n"
                "1,1,serial,completed,0,10,1,1,1000\n");
    std::string collections =
        "run,gc,kind,start_ns,reason,reason_operands,old_before_bytes,old_after_bytes,padded_avg_promoted_bytes\n";
    for (int gc = 1; gc <= 10; ++gc) {
      const std::string number = std::to_string(gc);
      collections.append("1,").append(number).append(",full,").append(number);
      collections += ",promotion_unsafe,old_available_bytes=300;padded_avg_promoted_bytes=400,700,700,400\n";
    }
    write_table(kCollections.info(), collections);
    runs_.emplace(".");
  }

  [[nodiscard]] std::vector<std::string> names_in(const FigurePlan& plan) const {
    std::vector<std::string> names;
    for (const Figure& figure : make_figures(plan, {}, runs_->rows(), ".")) names.push_back(figure.name);
    return names;
  }

  Workspace workspace_;
  std::optional<StoredRuns> runs_;
};

TEST_F(WeightAdditions, TellOfALockInAfterTheGeneralFinding) {
  const std::string general = "Serial finished after 0 young collections and 10 full ones.";
  EXPECT_THAT(findings({}, runs_->rows(), {}), ElementsAre(general));
  EXPECT_THAT(findings({}, runs_->rows(), weight_findings({}, runs_->rows(), ".")),
              ElementsAre(testing::StartsWith(general + " It locked into full collections from collection 1")));
}

TEST_F(WeightAdditions, PutThePromotionFigureBeforeTheGeneralOnes) {
  FigurePlan plan = plan_figures({}, runs_->rows(), {});
  EXPECT_THAT(names_in(plan), ElementsAre("heap"));
  add_weight_figures(plan, {}, runs_->rows(), ".", false);
  EXPECT_THAT(names_in(plan), ElementsAre("promotion", "heap"));
}

TEST_F(WeightAdditions, NameALockInWithinTheGeneralAdvice) {
  const StoredTable collections(kCollections, ".");
  const auto explained_with = [&](const PolicyAdvisor& advisor) {
    return explain_run({{}, runs_->rows().front(), {collections.rows()}, advisor});
  };
  EXPECT_THAT(explained_with(PolicyAdvisor()), AllOf(HasSubstr("-Xmx"), Not(HasSubstr("lock-in"))));
  EXPECT_THAT(explained_with(AverageAdvisor()), AllOf(HasSubstr("-Xmx"), HasSubstr("lock-in")));
}

const CollectorDescriptor& another_concurrent_collector() {
  static const CollectorDescriptor descriptor{.name = "other",
                                              .title = "Other",
                                              .selecting_flags = {},
                                              .apply_ergonomics = nullptr,
                                              .make = nullptr,
                                              .has_concurrent_cycles = true};
  return descriptor;
}

TEST(Advice, NamesTheFlagsOfCmsToNoOtherCollectorThatHasCycles) {
  const Workspace workspace;
  write_table(kRuns.with_axes({}).info(), "run,collector,outcome,max_old_bytes\n1,cms,completed,1000\n");
  write_table(kCollections.info(),
              "run,gc,kind,cause,reason,old_before_bytes,old_after_bytes\n"
              "1,1,full,system_gc,system_gc,500,100\n"
              "1,2,young,allocation_failure,eden_full,100,990\n"
              "1,3,full,allocation_failure,promotion_unsafe,990,100\n");
  const StoredRuns runs(".");
  const StoredTable collections(kCollections, ".");
  const PolicyAdvisor advisor;
  ExplainedRun run({}, runs.rows().front(), {collections.rows()}, advisor);
  EXPECT_THAT(explain_run(run), AllOf(HasSubstr("ExplicitGCInvokesConcurrent"), HasSubstr("CMSInitiatingOccupancy")));
  run.collector = CollectorKind(another_concurrent_collector);
  EXPECT_THAT(explain_run(run), AllOf(HasSubstr("DisableExplicitGC"), Not(HasSubstr("CMS"))));
}

}  // namespace
}  // namespace gcsim
