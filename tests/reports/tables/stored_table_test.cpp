#include "reports/tables/stored_table.h"

#include <stdexcept>
#include <tuple>
#include <type_traits>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "model/base/input_error.h"
#include "model/collectors/generational/rules.h"
#include "reports/measures/run_meter.h"
#include "reports/tables/collections_table.h"
#include "reports/tables/stored_runs.h"
#include "tests/support/workspace.h"

namespace gcsim {
namespace {

using namespace std::chrono_literals;

class StoredTables : public testing::Test {
 protected:
  static void store(const Table<CollectionRecord>& table, const CollectionRecord& record) {
    std::string text = "run," + table.info().header();
    table.append_row(text, "1,", record);
    write_file("collections.csv", text);
  }

  Workspace workspace_;
};

TEST_F(StoredTables, GiveBackWhatWasWrittenWithItsType) {
  store(kCollections, {.gc = 12,
                       .kind = CollectionKind::full,
                       .cause = GcCause::ergonomics,
                       .reason = {rule::kPromotionUnsafe, {10, kUnknownOperand, 30}},
                       .pause = 3ms,
                       .old_after = kGiB,
                       .attempt = PromotionAttempt{.refused = true, .sample = 0.1F}});
  const StoredTable table(kCollections, ".");
  ASSERT_EQ(table.rows().size(), 1);
  const CollectionRow& row = table.rows().front();
  EXPECT_EQ(row[kCollections.gc], 12);
  EXPECT_EQ(row[kCollections.pause], 3ms);
  EXPECT_EQ(row[kCollections.old_after], kGiB);
  EXPECT_EQ(row[kCollections.refused], true);
  EXPECT_EQ(row.number(kCollections.promotion_sample), 0.1F);
  EXPECT_TRUE(is_full(row));
  EXPECT_TRUE(row[kCollections.cause] == GcCause::ergonomics);
  EXPECT_TRUE(row.get(kCollections.rule) == rule::kPromotionUnsafe);
  EXPECT_EQ(row.get(kCollections.operands)[operand::kYoungUsed], 30);
  EXPECT_EQ(row.get(kCollections.operands)[operand::kPaddedAvgPromoted], std::nullopt);
  EXPECT_EQ(row[kCollections.promoted], std::nullopt);
}

TEST(Operands, AreFoundWhereverTheirRuleListsThem) {
  const Reason tight{rule::kHeapTight, {24, 100}};
  const Reason skipped{rule::kScavengeSkipped, {7, 8, 9}};
  EXPECT_EQ(tight.at(room_operand(tight.rule)), 100);
  EXPECT_EQ(skipped.at(room_operand(skipped.rule)), 7);
  EXPECT_THROW(std::ignore = tight.at(operand::kYoungUsed), std::out_of_range);
  static_assert(!std::is_invocable_v<decltype(&Operands::operator[]), Operands, const char*>);
}

TEST_F(StoredTables, OfAnEarlierReleaseMayLackColumnsAndHaveThemInAnotherOrder) {
  write_file("collections.csv", "run,pause_ns,gone,gc\n1,5,x,2\n");
  const StoredTable table(kCollections, ".");
  EXPECT_EQ(table.rows().front()[kCollections.gc], 2);
  EXPECT_EQ(table.rows().front()[kCollections.pause], 5ns);
  EXPECT_EQ(table.rows().front()[kCollections.heap_after], std::nullopt);
}

TEST_F(StoredTables, NameTheFileThatLacksAColumnWhichEveryReleaseWrote) {
  write_file("collections.csv", "run,gc\n1,2\n");
  write_file("runs.csv", "run\n1\n");
  const auto misses = [](const char* text) { return testing::ThrowsMessage<InputError>(testing::HasSubstr(text)); };
  EXPECT_THAT([] { return StoredTable(kCollections, ".").rows().front().get(kCollections.pause); },
              misses("collections.csv: the column pause_ns is missing"));
  EXPECT_THAT([] { return StoredRuns(".").rows().front().collector(); },
              misses("runs.csv: the column collector is missing"));
  EXPECT_THAT([] { return StoredRuns(".").rows().front().locked_in(); },
              misses("runs.csv: the column locked_in is missing"));
  EXPECT_FALSE(StoredRuns(".").rows().front().has(kMeasures.pause_max));
}

TEST_F(StoredTables, NameTheColumnOfACellThatIsNoNumber) {
  write_file("collections.csv", "run,gc\n1,two\n");
  const StoredTable table(kCollections, ".");
  EXPECT_THAT([&] { return table.rows().front()[kCollections.gc]; },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("gc: expected a whole number, not two")));
}

TEST_F(StoredTables, CanBeReadRunByRunAndInPart) {
  write_file("collections.csv", "run,gc,pause_ns\n1,1,5\n2,1,6\n2,2,7\n3,1,8\n");
  CsvBookmark bookmark;
  const std::vector<std::string> only = kCollections.names_of(kCollections.pause);
  EXPECT_EQ(StoredTable(kCollections, ".", {2, only, &bookmark}).rows().size(), 2);
  const StoredTable last(kCollections, ".", {3, only, &bookmark});
  ASSERT_EQ(last.rows().size(), 1);
  EXPECT_EQ(last.rows().front()[kCollections.pause], 8ns);
  EXPECT_FALSE(last.rows().front().has(kCollections.gc));
}

TEST_F(StoredTables, OfALogAreEmptyInTheColumnsThatItCannotFill) {
  Table<CollectionRecord> of_log = kCollections;
  of_log.keep_only([](InLog condition) { return condition == InLog::always; });
  store(of_log, {.start = 1s, .pause = 2ms});
  const StoredTable table(kCollections, ".");
  EXPECT_EQ(table.rows().front()[kCollections.pause], 2ms);
  EXPECT_FALSE(table.rows().front().has(kCollections.start));
  EXPECT_FALSE(table.rows().front().has(kCollections.tlab_refills));
}

TEST_F(StoredTables, OfRunsGiveMeasuresAndAxes) {
  const Table<FinishedRun> table = kRuns.with_axes(std::vector<std::string>{"Xmx"});
  std::string text = table.info().header();
  table.append_row(text, "",
                   {{.run = 4, .axis_values = {"64m"}}, {}, RunMeter().finish({.allocated = kMiB, .end = 2s})});
  write_file("runs.csv", text);
  const StoredRuns runs(".");
  const RunRow& run = runs.rows().front();
  EXPECT_EQ(run.run(), 4);
  EXPECT_EQ(run.axis("Xmx"), "64m");
  EXPECT_EQ(run[kMeasures.allocated], kMiB);
  EXPECT_EQ(run.number(kMeasures.throughput), 100);
  EXPECT_EQ(run[kMeasures.pause_max], std::nullopt);
}

TEST_F(StoredTables, TakeNoUnknownCollectorForAnother) {
  write_file("runs.csv", "run,collector\n1,epsilon\n");
  EXPECT_THAT([] { return StoredRuns(".").rows().front().collector(); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("no collector \"epsilon\"")));
}

}  // namespace
}  // namespace gcsim
