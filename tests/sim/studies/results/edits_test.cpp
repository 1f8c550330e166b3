// What a repeated command does to the figures and the LaTeX that are there.

#include <cstdlib>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/sim/studies/study_testing.h"
#include "tests/support/tools.h"

namespace gcsim {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;
using Strings = std::vector<std::string>;

// Returns what the file then says.
std::string edit(const fs::path& file) {
  std::string text = read_file(file) + "my own words\n";
  write_file(file, text);
  return text;
}

std::string warnings_of(const Strings& command) {
  const CommandResult result = run_gcsim(command);
  EXPECT_EQ(result.status, 0) << result.err;
  return result.err;
}

std::string warnings_without_gnuplot(const Strings& command) {
  const char* const set_path = std::getenv("PATH");
  const std::string path = set_path == nullptr ? "" : set_path;
  setenv("PATH", fs::current_path().c_str(), 1);
  std::string warnings = warnings_of(command);
  setenv("PATH", path.c_str(), 1);
  return warnings;
}

class EarlierReport : public testing::Test {
 protected:
  void SetUp() override {
    if (!has_tool("gnuplot")) GTEST_SKIP() << "gnuplot is not installed";
    write_burst_trace();
    write_scenario(R"("sweep": {"PromotedPadding": [0, 3]}, "tables": ["collections"])");
    warnings_of(study);
  }

  Workspace workspace;
  const Strings study{"run", "s.json", "-o", "out"};
};

TEST_F(EarlierReport, KeepsEditsInPlaceWhenItsCommandIsRepeated) {
  std::map<std::string, std::string> edited;
  for (const char* const file : {"out/latex/report.tex", "out/latex/settings.tex", "out/figures/heap.gp",
                                 "out/figures/sweep.dat", "out/figures/promotion.pdf", "out/report.html"}) {
    edited[file] = edit(file);
  }
  EXPECT_THAT(warnings_of(study), HasSubstr("out/latex/report.tex"));
  warnings_of({"report", "out"});
  fs::remove("out/summary.csv");  // So that the runs are done again.
  warnings_of(study);
  for (const auto& [file, text] : edited) EXPECT_TRUE(read_file(file) == text) << file;

  fs::remove("out/figures/heap.gp");
  EXPECT_THAT(warnings_of(study), Not(HasSubstr("heap.gp")));
  EXPECT_THAT(read_file("out/figures/heap.gp"), HasSubstr("plot"));
  warnings_of({"run", "s.json", "-o", "out", "--overwrite"});
  EXPECT_THAT(read_file("out/latex/report.tex"), Not(HasSubstr("my own")));
  EXPECT_FALSE(fs::exists("out/earlier-1"));
}

TEST_F(EarlierReport, SetsAsideAnEditedFigureThatIsOutOfDateAndReplacesTheOthers) {
  const std::string data = read_file("out/figures/heap.dat");
  const std::string first = edit("out/figures/heap.gp");
  EXPECT_THAT(warnings_of({"report", "out", "--runs", "1"}), HasSubstr("out/earlier-1"));
  EXPECT_NE(read_file("out/figures/heap.dat"), data);
  const std::string second = edit("out/figures/heap.gp");
  warnings_of({"report", "out", "--runs", "2"});
  EXPECT_EQ(read_file("out/earlier-1/figures/heap.gp"), first);
  EXPECT_EQ(read_file("out/earlier-1/figures/heap.dat"), data);
  EXPECT_EQ(read_file("out/earlier-2/figures/heap.gp"), second);
  EXPECT_FALSE(fs::exists("out/earlier-1/figures/promotion.gp"));
  EXPECT_EQ(warnings_of({"report", "out"}), "");
}

TEST_F(EarlierReport, KeepsItsDrawingsAndThePageThatShowsThemWithoutGnuplot) {
  const std::string drawing = read_file("out/figures/heap.pdf");
  const std::string page = read_file("out/report.html");
  fs::remove("out/latex/settings.tex");
  for (const Strings& command : {study, Strings{"report", "out"}, Strings{"report", "out", "--runs", "2"}}) {
    EXPECT_THAT(warnings_without_gnuplot(command), HasSubstr("keeps its earlier figures"));
    EXPECT_TRUE(read_file("out/figures/heap.pdf") == drawing);
    EXPECT_TRUE(read_file("out/report.html") == page);
  }
  EXPECT_TRUE(fs::exists("out/latex/settings.tex"));
  EXPECT_EQ(warnings_of({"report", "out"}), "");
}

TEST_F(EarlierReport, OfTheFirstReleaseIsSetAsideWholeSinceItHasNoChecksums) {
  fs::copy(source_path("tests/stored/0.1.0/run"), "old", fs::copy_options::recursive);
  const std::string text = edit("old/latex/report.tex");
  const std::string drawing = read_file("old/figures/heap.pdf");
  warnings_without_gnuplot({"report", "old"});
  EXPECT_EQ(read_file("old/latex/report.tex"), text);
  EXPECT_TRUE(read_file("old/figures/heap.pdf") == drawing);

  EXPECT_THAT(warnings_of({"report", "old"}), HasSubstr("old/earlier-1"));
  EXPECT_EQ(read_file("old/earlier-1/latex/report.tex"), text);
  EXPECT_TRUE(read_file("old/earlier-1/figures/heap.pdf") == drawing);
  EXPECT_THAT(read_file("old/latex/report.tex"), HasSubstr("JDK 8"));
  EXPECT_EQ(warnings_of({"report", "old"}), "");
}

TEST_F(EarlierReport, OfATraceKeepsEditsAndDrawingsInTheSameWay) {
  const Strings stats{"trace", "stats", "burst.gctrace", "-o", "figures"};
  warnings_of(stats);
  const std::string script = edit("figures/trace-live.gp");
  warnings_of(stats);
  write_burst_trace(100);
  warnings_without_gnuplot(stats);
  EXPECT_EQ(read_file("figures/trace-live.gp"), script);
  EXPECT_TRUE(fs::exists("figures/trace-live.pdf"));
  warnings_of(stats);
  EXPECT_EQ(read_file("figures/earlier-1/trace-live.gp"), script);
}

}  // namespace
}  // namespace gcsim
