#include "sim/studies/results/report.h"

#include <cstdlib>
#include <filesystem>
#include <sstream>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "sim/studies/results/contents.h"
#include "sim/studies/results/manifest.h"
#include "tests/sim/studies/study_testing.h"
#include "tests/support/csv_table.h"
#include "tests/support/tools.h"

namespace gcsim {
namespace {

namespace fs = std::filesystem;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;
using testing::StartsWith;

constexpr std::string_view kOddName = R"(="a" <script>document.body.remove()</script> `touch ran` 'b')";
constexpr std::string_view kOddDescription = R"(\input{none} 100% $x_1^2 & #3 ~ <img src=x onerror=1> @y é 字 «z»)";
constexpr std::string_view kOddValue = "[<b>`touch ran`&$_";

// A comparison in which all that a user can name has an odd name.
void compare_with_odd_text() {
  write_burst_trace();
  const nlohmann::json options{{kOddValue, ""}, {"*plain", "-Xmn3m"}};
  write_scenario(fmt::format(R"("name": {}, "description": {}, "sweep": {{"options": {}}})",
                             nlohmann::json(kOddName).dump(), nlohmann::json(kOddDescription).dump(), options.dump()));
  const CommandResult result = run_gcsim({"compare", "s.json", "-o", "out"});
  ASSERT_EQ(result.status, 0) << result.err;
  ASSERT_THAT(result.err, Not(HasSubstr("gnuplot")));
}

std::vector<Figure> figures_in(const fs::path& folder, const std::vector<std::uint64_t>& runs = {}) {
  return StudyContents(read_results(folder).study, StoredRuns(folder).rows(), folder).figures(runs);
}

Figure named(const std::vector<Figure>& figures, std::string_view name) {
  const auto found = std::ranges::find(figures, name, &Figure::name);
  if (found == figures.end()) throw std::runtime_error(fmt::format("there is no figure {}", name));
  return *found;
}

std::vector<std::string> panel_titles(const Figure& figure) {
  std::vector<std::string> titles(figure.panels.size());
  std::ranges::transform(figure.panels, titles.begin(), &Panel::title);
  return titles;
}

class Report : public testing::Test {
 protected:
  Workspace workspace_;
};

TEST_F(Report, AComparisonLeadsWithThePaddedAverageAboveTheRoomWhereItLocksIn) {
  write_burst_trace();
  write_scenario();
  succeed({"compare", "s.json", "-o", "out"});
  const std::vector<Figure> figures = figures_in("out");
  ASSERT_EQ(figures.front().name, "promotion-serial");
  ASSERT_THAT(panel_titles(figures.front()), Contains(HasSubstr("locked in")));
  const std::vector<std::string> locked = column_of("out/runs.csv", "locked_in");
  for (std::size_t run = 0; run < 3; ++run) {
    const std::vector<Curve>& curves = figures.front().panels.at(run).curves;
    EXPECT_EQ(curves.front().points.back().y > curves.back().points.back().y, locked[run] == "1") << run;
  }
}

TEST_F(Report, TheMapHasEachSettingsFullCollectionsAndEachRowsHeadroom) {
  write_burst_trace();
  write_scenario(R"("sweep": {"Xmn": ["3m", "4m"]})");
  succeed({"compare", "s.json", "--collectors", "serial", "-o", "out"});
  const Panel map = named(figures_in("out"), "map").panels.at(0);
  EXPECT_THAT(map.x.categories, ElementsAre("10", "50", "90"));
  EXPECT_THAT(map.y.categories, ElementsAre("3m (1.73 MB)", "4m (744 KB)"));
  std::vector<std::string> numbers(map.labels.size());
  std::ranges::transform(map.labels, numbers.begin(), &Label::text);
  EXPECT_EQ(numbers, column_of("out/runs.csv", "full_collections"));
}

TEST_F(Report, ALongSweepShowsFourRunsWithTheWorstAmongThemUnlessOthersAreAskedFor) {
  write_burst_trace();
  write_scenario(R"("sweep": {"AdaptiveSizePolicyWeight": [1, 2, 3, 50, 97, 98, 99, 100]})");
  succeed({"run", "s.json", "-o", "out"});
  const std::vector<std::string> titles = panel_titles(named(figures_in("out"), "heap"));
  EXPECT_EQ(titles.size(), 4);
  EXPECT_THAT(titles, Contains("AdaptiveSizePolicyWeight 50"));
  EXPECT_THAT(panel_titles(named(figures_in("out", {7, 2}), "heap")),
              ElementsAre("AdaptiveSizePolicyWeight 99", "AdaptiveSizePolicyWeight 2"));
  const CommandResult result = run_gcsim({"report", "out", "--runs", "9"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("there is no run 9; expected 1 to 8"));
}

TEST_F(Report, WithoutGnuplotTheRestIsWrittenAndTheWarningSaysWhatToInstall) {
  write_burst_trace();
  write_scenario();
  const char* const set_path = std::getenv("PATH");
  const std::string path = set_path == nullptr ? "" : set_path;
  setenv("PATH", workspace_.path().c_str(), 1);
  const CommandResult result = run_gcsim({"run", "s.json", "-o", "out"});
  setenv("PATH", path.c_str(), 1);
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, HasSubstr("apt install gnuplot-nox"));
  EXPECT_THAT(read_file("out/report.html"), HasSubstr("Results by setting"));
  for (const char* file : {"runs.csv", "latex/settings.tex", "figures/heap.gp"}) {
    EXPECT_TRUE(fs::exists(fs::path("out") / file)) << file;
  }
}

class DrawnReport : public Report {
 protected:
  void SetUp() override {
    if (!has_tool("gnuplot")) GTEST_SKIP() << "gnuplot is not installed";
  }
};

TEST_F(DrawnReport, ReportingAgainGivesTheSamePageAndKeepsTheUsersFiles) {
  write_burst_trace();
  write_scenario();
  ASSERT_EQ(run_gcsim({"run", "s.json", "-o", "out"}).status, 0);
  const std::string page = read_file("out/report.html");
  write_file("out/figures/mine.gp", "mine");
  fs::remove("out/figures/heap.pdf");
  ASSERT_EQ(run_gcsim({"report", "out"}).status, 0);
  EXPECT_EQ(read_file("out/report.html"), page);
  EXPECT_THAT(read_file("out/figures/heap.pdf"), StartsWith("%PDF"));
  EXPECT_EQ(read_file("out/figures/mine.gp"), "mine");
}

TEST_F(DrawnReport, RunsWithNoCollectionOrNoMemoryHaveReportsToo) {
  write_burst_trace();
  write_scenario();
  for (const std::string heap : {"1g", "4m"}) {
    const CommandResult result =
        run_gcsim({"run", "s.json", "-Xms" + heap, "-Xmx" + heap, heap == "1g" ? "-Xmn600m" : "-Xmn2m", "-o", heap});
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(result.err, Not(HasSubstr("gnuplot")));
  }
  EXPECT_THAT(read_file("1g/report.html"), HasSubstr("after 0 young collections"));
  EXPECT_THAT(read_file("4m/report.html"), HasSubstr("ran out of memory"));
  EXPECT_TRUE(fs::exists("4m/figures/heap.pdf"));
}

TEST_F(DrawnReport, ABrowserShowsTheFindingAndEveryFigureAndUsersTextAsText) {
  if (!has_tool("chromium")) GTEST_SKIP() << "no browser: chromium is not installed";
  ASSERT_NO_FATAL_FAILURE(compare_with_odd_text());
  fs::copy_file(source_path("tests/sim/report/page_probe.html"), "probe.html");
  // It opens these two files and can reach no host. Its sandbox cannot start as root, or in most containers.
  const std::string output =
      run_tool(
          "timeout 120 chromium --headless --no-sandbox --disable-gpu --disable-background-networking "
          "--host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir=profile --allow-file-access-from-files "
          "--dump-dom probe.html")
          .output;
  const std::size_t start = output.find("\nfacts=");
  ASSERT_NE(start, std::string::npos) << output;
  nlohmann::json facts;
  std::istringstream(output.substr(start + 7)) >> facts;
  const auto list = [&](const char* key) { return facts.at(key).get<std::vector<std::string>>(); };

  EXPECT_EQ(facts["heading"].get<std::string>(), kOddName);
  EXPECT_EQ(facts["description"].get<std::string>(), kOddDescription);
  EXPECT_THAT(list("labels"), Contains(kOddValue));
  EXPECT_THAT(facts["headline"].get<std::string>(), HasSubstr("into full collections"));
  EXPECT_EQ(facts["first_screen"], true);
  EXPECT_THAT(list("figures"), IsSupersetOf({"promotion-serial", "promotion-parallel", "promotion-cms", "map", "sweep",
                                             "averages", "heap", "tlab-waste", "pauses", "mmu", "workers"}));
  EXPECT_THAT(list("cut_off"), IsEmpty());
  for (const char* count : {"active_or_outside", "repeated_ids", "broken_symbols"}) EXPECT_EQ(facts[count], 0) << count;
  EXPECT_EQ(facts["scrolls_sideways"], false);
  for (const std::string& link : list("links")) EXPECT_TRUE(fs::exists("out/" + link)) << link;
  EXPECT_FALSE(fs::exists("out/figures/ran"));
}

class TypesetReport : public DrawnReport {
 protected:
  void SetUp() override {
    DrawnReport::SetUp();
    if (!has_tool("pdflatex") || !has_tool("pdftotext") || !run_tool("kpsewhich booktabs.sty").succeeded) {
      GTEST_SKIP() << "pdflatex, booktabs or pdftotext is not installed";
    }
  }

  // Returns the text of the PDF.
  static std::string typeset(const std::string& folder, const std::string& name) {
    const ToolResult result =
        run_tool(fmt::format("cd {} && timeout 120 pdflatex -halt-on-error -no-shell-escape {}", folder, name));
    EXPECT_TRUE(result.succeeded) << result.output;
    return run_tool(fmt::format("pdftotext -raw {}/{}.pdf - | tr '\\n' ' '", folder, name)).output;
  }

  // Alone, as in a paper.
  static std::string typeset_table(const std::string& name) {
    write_file("paper.tex", R"(\documentclass{article}\usepackage{booktabs}\usepackage[margin=1cm]{geometry})"
                            R"(\begin{document}\input{out/latex/)" +
                                name + R"(.tex}\end{document})");
    return typeset(".", "paper");
  }
};

TEST_F(TypesetReport, TheLatexCompilesAndPrintsUsersTextAsText) {
  ASSERT_NO_FATAL_FAILURE(compare_with_odd_text());
  const std::string text = typeset("out/latex", "report");
  for (const char* words : {R"(="a" <script>document.body.remove()</script>)", R"(\input{none} 100% $x)", "[<b>",
                            "*plain", "Results by setting", "Promotion against room"}) {
    EXPECT_THAT(text, HasSubstr(words));
  }
}

TEST_F(TypesetReport, EveryCaveatStandsBeforeTheFindingsAndEachFigureAndTableNamesTheJdkAndCountsThem) {
  write_burst_trace();
  write_scenario();
  succeed({"run", "s.json", "--set", "jdk=7", "-o", "tables"});
  StudyInfo study = read_results("tables").study;
  study.caveats = {"[One] <b>thing</b> is 100% unknown.", "So is another."};
  ASSERT_EQ(write_report(study, "tables", "out", {}), std::nullopt);

  const std::string page = read_file("out/report.html");
  EXPECT_THAT(page, testing::ContainsRegex("JDK 7.*One. &lt;b&gt;thing.*So is another.*Serial finished"));
  const std::string text = typeset("out/latex", "report");
  EXPECT_THAT(text, testing::ContainsRegex("JDK 7.*One. <b>thing</b> is 100% .*So is another.*Serial "));
  for (const std::string& report : {page, text}) EXPECT_THAT(report, Not(HasSubstr("are exact")));
  for (const std::string& alone :
       {typeset_table("settings"), run_tool("pdftotext out/figures/heap.pdf - | xargs").output}) {
    EXPECT_THAT(alone, testing::ContainsRegex("JDK 7.*2 caveats"));
  }
}

TEST_F(TypesetReport, ATableThatLacksRowsSaysSoWhereverItIsTypeset) {
  write_file("s.json", R"({"workload": {"allocate": "8k", "size": "8k"}, "tables": ["collections"],
                           "sweep": {"SurvivorRatio": {"from": 1, "to": 50}}})");
  ASSERT_EQ(run_gcsim({"run", "s.json", "-o", "out"}).status, 0);
  EXPECT_THAT(typeset_table("settings"), HasSubstr("45 of 50 rows"));
  EXPECT_THAT(read_file("out/report.html"), HasSubstr("is drawn from pauses.csv, cycles.csv"));
}

}  // namespace
}  // namespace gcsim
