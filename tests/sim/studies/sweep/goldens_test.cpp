#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/sim/studies/study_testing.h"
#include "tests/support/csv_table.h"

namespace gcsim {
namespace {

std::vector<std::string> golden_cases() {
  std::vector<std::string> names;
  for (const std::filesystem::path& folder : std::filesystem::directory_iterator(source_path("tests/goldens"))) {
    if (exists(folder / "expected.csv")) names.push_back(folder.filename());
  }
  std::ranges::sort(names);
  return names;
}

// A table's rows for each collection as one cell, in the form of tests/oracle/g1_log.py. That leaves out the first
// region, where a real JVM has its own objects.
std::map<std::uint64_t, std::string> cells_by_collection(const std::string& name) {
  const CsvTable table("out/" + name + ".csv");
  std::map<std::uint64_t, std::string> cells;
  for (const CsvRow& row : table.rows()) {
    if (name == "regions" && row.whole("region") == 0) continue;
    std::string& cell = cells[row.whole("gc")];
    if (!cell.empty()) cell += ' ';
    cell += name == "ages" ? fmt::format("{}:{}", row.text("age"), row.text("size_bytes"))
                           : fmt::format("{}:{}:{}", row.text("region"), row.text("kind"), row.text("used_bytes"));
  }
  return cells;
}

// The suite is whatever it finds, so a folder or a column that was lost would otherwise go unnoticed.
TEST(Goldens, AreAllThereWithAllTheirColumns) {
  const std::vector<std::string> names = golden_cases();
  EXPECT_EQ(names.size(), 121U);
  for (const std::string& name : names) {
    const CsvTable expected(source_path("tests/goldens") / name / "expected.csv");
    EXPECT_FALSE(expected.rows().empty()) << name;
    if (name.starts_with("g1-")) {
      EXPECT_THAT(expected.columns(),
                  testing::IsSupersetOf({"gc", "kind", "cause", "step", "promotion_failed", "tenuring_threshold",
                                         "tlab_refills", "weak_discovered", "eden_capacity_bytes", "ages", "regions"}))
          << name;
      continue;
    }
    EXPECT_THAT(expected.columns(), testing::IsSupersetOf({"gc",
                                                           "kind",
                                                           "promotion_failed",
                                                           "eden_before_bytes",
                                                           "survivor_after_bytes",
                                                           "old_before_bytes",
                                                           "old_after_bytes",
                                                           "promoted_bytes",
                                                           "tenuring_threshold",
                                                           "avg_promoted_bytes",
                                                           "padded_avg_promoted_bytes",
                                                           "tlab_threads",
                                                           "tlab_refills",
                                                           "tlab_slow_allocs",
                                                           "tlab_gc_waste_bytes",
                                                           "tlab_slow_waste_bytes",
                                                           "tlab_fast_waste_bytes",
                                                           "soft_discovered",
                                                           "weak_discovered",
                                                           "final_discovered",
                                                           "phantom_discovered",
                                                           "eden_capacity_bytes",
                                                           "survivor_capacity_bytes",
                                                           "old_capacity_bytes"}))
        << name;
  }
}

class Golden : public testing::TestWithParam<std::string> {};

TEST_P(Golden, EqualsTheRealJvmInEveryCell) {
  const std::filesystem::path folder = source_path("tests/goldens") / GetParam();
  const Workspace workspace;
  succeed({"run", folder / "scenario.json", "-o", "out"});
  const CsvTable expected(folder / "expected.csv");
  const CsvTable actual("out/collections.csv");

  const bool has_regions = expected.has("regions");
  std::map<std::string, std::map<std::uint64_t, std::string>> gathered;
  if (has_regions) gathered = {{"ages", cells_by_collection("ages")}, {"regions", cells_by_collection("regions")}};
  const auto simulated = [&](std::size_t row, const std::string& column) -> std::string_view {
    if (!gathered.contains(column)) return actual.rows()[row].text(column);
    return gathered[column].try_emplace(row + 1, "none").first->second;
  };

  // Collections up to the first full one are of the real JVM's own start-up objects, and have few cells. G1's log has
  // fewer for every full collection.
  bool starting_up = true;
  for (std::size_t i = 0; i < std::min(expected.rows().size(), actual.rows().size()); ++i) {
    for (const std::string& column : expected.columns()) {
      const std::string_view cell = expected.rows()[i].text(column);
      if ((starting_up || has_regions) && cell.empty()) continue;
      ASSERT_EQ(simulated(i, column), cell) << column << " of collection " << i + 1;
    }
    if (expected.rows()[i].text("kind") == "full") starting_up = false;
  }
  EXPECT_EQ(actual.rows().size(), expected.rows().size());
}

INSTANTIATE_TEST_SUITE_P(Recorded, Golden, testing::ValuesIn(golden_cases()), [](const auto& each) {
  std::string name = each.param;
  std::ranges::replace(name, '-', '_');
  return name;
});

}  // namespace
}  // namespace gcsim
