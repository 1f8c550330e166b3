#include <set>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "reports/figures/gnuplot_script.h"
#include "reports/figures/layout.h"
#include "sim/studies/results/contents.h"
#include "sim/studies/results/manifest.h"
#include "tests/sim/report/figure_checks.h"
#include "tests/sim/studies/study_testing.h"

namespace gcsim {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Not;
using testing::UnorderedElementsAre;

// Each place that the figure plots is a line of the file that gnuplot reads.
void check_data_file(const Figure& figure) {
  std::set<std::string> lines;
  std::istringstream data(to_gnuplot(figure).data);
  for (std::string line; std::getline(data, line);) lines.insert(line);
  const auto has = [&](const std::string& start) {
    const auto line = lines.lower_bound(start);
    return line != lines.end() && (*line + ' ').starts_with(start + ' ');
  };
  for (const Panel& panel : figure.panels) {
    for (const Curve& curve : panel.curves) {
      for (const Point& p : curve.points) ASSERT_TRUE(has(fmt::format("{:.9g} {:.9g}", p.x, p.y))) << curve.title;
    }
    for (const Boxes& boxes : panel.boxes) {
      for (const auto& [x, y] : boxes.boxes) {
        const std::string height = y ? fmt::format(" {:.9g} {:.9g}", y->low, y->high) : "";
        ASSERT_TRUE(has(fmt::format("{:.9g} {:.9g}{}", x.low, x.high, height))) << boxes.title;
      }
    }
  }
}

// Runs the command, checks all its figures, and returns their names.
std::vector<std::string> checked_figures(std::vector<std::string> command) {
  command.insert(command.end(), {"-o", "out", "--overwrite"});
  succeed(command);
  const StudyTablesOnDisk tables{"out", read_results("out").study};
  std::vector<std::string> names;
  for (const Figure& figure : StudyContents(tables.study, StoredRuns(tables.folder).rows(), tables.folder).figures()) {
    check_against_tables(figure, tables);
    check_data_file(figure);
    names.push_back(figure.name);
  }
  return names;
}

class FigureData : public testing::Test {
 protected:
  // It has CMS cycles, references of two kinds, and something random.
  static void write_busy_scenario(const std::string& keys) {
    write_file("s.json", R"({
      "flags": "-XX:+UseConcMarkSweepGC -Xms12m -Xmx12m -Xmn3m -XX:ParallelGCThreads=3 -XX:MaxTenuringThreshold=1",
      "measure_dead_promotions": true,
      "workload": {"allocate": {"from": "50m", "to": "70m"}, "size": "8k", "objects": [
        {"share": "15%", "lifetime": {"mean": "12m"}},
        {"share": "10%", "structure": "queue", "count": 40, "unlink": false},
        {"share": "3%", "reference": "weak", "lifetime": "8m", "referent_lifetime": "1m"},
        {"share": "3%", "reference": "final", "lifetime": "1m"}]})" +
                             keys + "}");
  }

  Workspace workspace_;
};

TEST_F(FigureData, EveryFigureOfARunAndOfAComparisonSaysWhatTheTablesSay) {
  write_busy_scenario("");
  std::vector<std::string> names = checked_figures({"run", "s.json"});
  write_burst_trace();
  write_scenario(R"("sweep": {"Xmn": ["3m", "4m"]})");
  std::ranges::copy(checked_figures({"compare", "s.json", "--weights", "10,30,50,70,90"}), std::back_inserter(names));
  std::ranges::copy(checked_figures({"compare", "s.json", "--jdks", "8,11,25"}), std::back_inserter(names));
  write_file("s.json", R"({"flags": "-Xms48m -Xmx48m -XX:MaxGCPauseMillis=3", "workload": {"allocate": "500m",
      "size": "2k", "objects": [{"share": "15%", "lifetime": {"mean": "60m"}}, {"share": "3%", "size": "700k"}]}})");
  std::ranges::copy(checked_figures({"compare", "s.json", "--collectors", "g1", "--jdks", "21,25"}),
                    std::back_inserter(names));
  for (const std::string life : {"2m", "3m"}) {
    write_file(life + ".json", R"({"workload": {"allocate": "30m", "size": "4k",
        "threads": [{"name": "busy"}, {"name": "idle", "count": 3, "rate": "1m/s"}],
        "objects": [{"share": "20%", "reference": "weak", "lifetime": "4m"}, {"lifetime": ")" +
                                   life + R"("}]}})");
  }
  std::ranges::copy(checked_figures({"run", "2m.json", "-Xmx12m", "--set", R"(sweep.Xmn=["2m", "4m"])"}),
                    std::back_inserter(names));
  write_file("s.json",
             R"({"jdk": 11, "min_heap": "8m", "sweep": {"heap_factor": [1, 2], "workload": ["2m.json", "3m.json"]}})");
  std::ranges::copy(checked_figures({"compare", "s.json", "--collectors", "serial,parallel,cms,g1"}),
                    std::back_inserter(names));
  EXPECT_THAT(names, IsSupersetOf(study_figure_names()));
}

TEST_F(FigureData, PhantomReferencesHaveAPhaseOfTheirOwnOnALaterJdk) {
  write_file("s.json", R"({"jdk": 21, "flags": "-XX:+UseSerialGC -Xms10m -Xmx10m", "workload": {"allocate": "20m",
    "size": "4k", "objects": {"share": "9%", "reference": "phantom", "lifetime": "8m", "referent_lifetime": "1m"}}})");
  EXPECT_THAT(checked_figures({"run", "s.json"}), Contains("references"));
  EXPECT_THAT(column_of("out/references.csv", "phase"), Contains("4"));
}

TEST_F(FigureData, CurvesOfMeansHaveTheSummarysIntervals) {
  write_busy_scenario(R"(, "replications": 3, "sweep": {"collector": ["serial", "cms"], "Xmn": ["2m", "3m", "5m"]})");
  EXPECT_THAT(checked_figures({"run", "s.json"}), IsSupersetOf({"map", "sweep", "promotion-causes"}));
}

TEST_F(FigureData, BarsOfMeansHaveTheSummarysIntervalsAndSayWhereMemoryRanOut) {
  write_busy_scenario(
      R"(, "replications": 2, "sweep": {"options": {"tiny": "-Xms2m -Xmx2m -Xmn1m", "usual": "", "wide": "-Xmn5m"}})");
  EXPECT_THAT(checked_figures({"run", "s.json"}), Contains("sweep"));
  EXPECT_THAT(column_of("out/runs.csv", "outcome"), Contains("out_of_memory"));
}

TEST_F(FigureData, AFigureWithRoomForSomeSettingsSaysHowManyItHas) {
  write_file("s.json", R"({"flags": "-XX:+UseSerialGC -Xms10m -Xmx10m",
    "workload": {"allocate": "9m", "size": "32k", "objects": {"share": "30%", "lifetime": "forever"}},
    "sweep": {"SurvivorRatio": {"from": 1, "to": 6}, "NewRatio": {"from": 11, "to": 17}}})");
  EXPECT_THAT(checked_figures({"run", "s.json"}), IsSupersetOf({"sweep", "promotion-causes"}));
}

TEST_F(FigureData, EveryFigureOfALogSaysWhatTheTablesSay) {
  EXPECT_THAT(checked_figures({"log", source_path("docs/examples/archive.log")}),
              UnorderedElementsAre("promotion", "averages", "heap", "pauses", "mmu"));
  write_busy_scenario("");
  succeed({"run", "s.json", "-o", "cms"});
  EXPECT_THAT(checked_figures({"log", "cms/gc.log", source_path("docs/examples/archive.log")}), Contains("cycles"));
}

std::string recorded(const std::string& name) { return source_path("tests/sim/logs/recorded/" + name); }

TEST_F(FigureData, SoDoesEveryFigureOfALogOfALaterJdkOfTotalsOrThatBeginsLate) {
  for (const char* log : {"cms11.log.zst", "parallel21.log.zst", "serial25-refuses.log.zst", "rotated8.log.2.zst"}) {
    SCOPED_TRACE(log);
    EXPECT_THAT(checked_figures({"log", recorded(log)}), IsSupersetOf({"heap", "pauses", "mmu"}));
  }
  EXPECT_THAT(checked_figures({"log", recorded("parallel17-totals.log.zst")}),
              UnorderedElementsAre("heap", "pauses", "mmu"));
}

// The map of a study in which one setting of each row locks in, a column further on each time.
Figure diagonal_map(int rows, int columns) {
  std::string table =
      "run,setting,collector,Xmn,weight,outcome,locked_in,full_collections,final_old_available_bytes,young_collections,"
      "promotion_failures,pause_total_ns,promoted_aged_bytes,promoted_overflowed_bytes,pretenured_bytes,"
      "old_buffer_waste_bytes,promoted_dead_bytes\n";
  for (int i = 0; i < rows * columns; ++i) {
    const bool locks = i / columns == i % columns;
    table += fmt::format("{0},{0},serial,{1}m,{2},completed,{3:d},{4},1024,,,,,,,,\n", i + 1, i / columns,
                         2 * (i % columns), locks, locks ? 100 + i : 0);
  }
  write_file("runs.csv", table);
  return StudyContents({.axes = {"Xmn", "weight"}}, StoredRuns(".").rows(), ".").figures().at(0);
}

std::string foot_of(const Figure& figure) { return fmt::to_string(fmt::join(lay_out(figure).note_lines, " ")); }

TEST_F(FigureData, AMapOfManyRowsNamesEachAndHasEveryNumber) {
  const Figure map = diagonal_map(45, 3);
  check_against_tables(map, {".", {.axes = {"Xmn", "weight"}}});
  EXPECT_THAT(map.caption, HasSubstr("Numbers are"));
}

TEST_F(FigureData, NarrowTilesStayInTheirRowsAndTheMapSaysWhatItHasNoRoomFor) {
  const Figure map = diagonal_map(4, 50);
  check_against_tables(map, {".", {.axes = {"Xmn", "weight"}}});
  EXPECT_THAT(map.caption, Not(HasSubstr("Numbers are")));
  EXPECT_THAT(foot_of(map), HasSubstr("too narrow for their counts"));
  EXPECT_THAT(foot_of(map), HasSubstr("of the 50 columns"));
}

TEST_F(FigureData, SettingsThatShareATileShowTheWorstAndSaySo) {
  const Figure map = diagonal_map(100, 2);
  EXPECT_EQ(map.panels.at(0).labels.at(1).text, "103");
  EXPECT_THAT(foot_of(map), HasSubstr("the worst of 2 settings"));
}

}  // namespace
}  // namespace gcsim
