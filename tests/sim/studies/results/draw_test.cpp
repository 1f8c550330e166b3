#include "sim/studies/results/draw.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <filesystem>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "reports/figures/gnuplot_script.h"
#include "reports/figures/layout.h"
#include "reports/figures/thinning.h"
#include "tests/reports/figures/noise.h"
#include "tests/support/tools.h"
#include "tests/support/workspace.h"

namespace gcsim {
namespace {

using testing::HasSubstr;
using testing::Not;

// With a script in place of gnuplot.
class FailedDrawing : public testing::Test {
 protected:
  ~FailedDrawing() override { setenv("PATH", path_.c_str(), 1); }

  std::string outcome_of(const std::string& script) {
    write_file("bin/gnuplot", "#!/bin/sh\n" + script + '\n');
    std::filesystem::permissions("bin/gnuplot", std::filesystem::perms::owner_all);
    setenv("PATH", (workspace_.path() / "bin").c_str(), 1);
    try {
      return "warning: " + draw_figures(std::array{Figure{.name = "one"}}, "out").value_or("none");
    } catch (const std::runtime_error& error) {
      return std::string("error: ") + error.what();
    }
  }

  Workspace workspace_;
  std::string path_ = [](const char* path) { return path == nullptr ? "" : path; }(std::getenv("PATH"));
};

TEST_F(FailedDrawing, TheMessageNamesWhatHappenedAndBlamesNoDiskThatHasRoom) {
  EXPECT_THAT(outcome_of("echo '%PDF' >one.pdf; echo '</svg>' >one.svg; echo invalid string"),
              testing::MatchesRegex("warning: gnuplot ended with status 0 and did not draw one.pdf.*invalid string"));
  EXPECT_FALSE(std::filesystem::exists("out/one.pdf"));
  EXPECT_TRUE(std::filesystem::exists("out/one.svg"));
  EXPECT_THAT(outcome_of("echo unknown terminal >&2; exit 1"),
              testing::MatchesRegex("warning: gnuplot ended with status 1.*unknown terminal"));
  EXPECT_THAT(outcome_of("ulimit -c 0; kill -SEGV $$"), testing::StartsWith("warning: gnuplot was ended by signal 11"));
  EXPECT_THAT(outcome_of("kill -KILL $$"), testing::MatchesRegex("error: .*ended by signal 9.*"));
}

class Drawing : public testing::Test {
 protected:
  void SetUp() override {
    if (!has_tool("gnuplot")) GTEST_SKIP() << "gnuplot is not installed";
  }

  Workspace workspace_;
};

TEST_F(Drawing, AnyTextInAnyPlaceStaysText) {
  const std::vector<std::pair<std::string, std::string>> as_svg{{"`touch ran`", "`touch ran`"},
                                                                {"\\\"`touch ran`", "\\\"`touch ran`"},
                                                                {"';system 'touch ran", "';system 'touch ran"},
                                                                {"a\n!touch ran", "a !touch ran"},
                                                                {"@x \"1 #2 }3 $4", "@x \"1 #2 }3 $4"},
                                                                {"50%s a_b^c\\", "50%s a_b^c\\"},
                                                                {"'1\"2#3$4;5", "'1\"2#3$4;5"},
                                                                {"a\"#;{", "a\"#;{"},
                                                                {"a\uffff\u2028b", "a? b"},
                                                                {"<script>&", "&lt;script>&amp;"},
                                                                {"&#xq", "&amp;\u2060#xq"}};
  for (const auto& [text, expected] : as_svg) {
    Panel panel{text, {text}, {.label = text, .categories = {text}}, {{text, Mark::points, Pen::blue, {{1, 0}}}}};
    panel.labels = {{0.5, 0, text}};
    const std::array figures{Figure{.name = "text", .panels = {panel}}};
    ASSERT_EQ(draw_figures(figures, "."), std::nullopt) << text;
    const std::string svg = read_file("text.svg");
    int places = 0;
    for (std::size_t at = 0; (at = svg.find("<text>" + expected + "</text>", at + 1)) != std::string::npos;) ++places;
    EXPECT_EQ(places, 6) << text;
    EXPECT_THAT(svg, Not(HasSubstr("<script")));
  }
  EXPECT_FALSE(std::filesystem::exists("ran"));
}

TEST_F(Drawing, AFigureWithNothingToShowOrWithOnePointIsStillDrawn) {
  const PlotAxis logarithmic{.label = "y", .logarithmic = true};
  const std::array figures{
      Figure{.name = "sparse",
             .panels = {Panel{.x = {"x"}, .y = {}},
                        Panel{.x = {"x"}, .y = logarithmic, .curves = {{"zero", Mark::line, Pen::black, {{0, 0}}}}},
                        Panel{.x = {"z"}, .y = {}, .curves = {{"one", Mark::line, Pen::black, {{0, 0}, {1, NAN}}}}}}}};
  EXPECT_EQ(draw_figures(figures, "a `folder` \"with\" $marks"), std::nullopt);
  EXPECT_THAT(read_file("a `folder` \"with\" $marks/sparse.pdf"), testing::StartsWith("%PDF"));
}

TEST_F(Drawing, ALogarithmicAxisHasItsTicksAtPowersOfTen) {
  const Curve curve{"", Mark::line, Pen::black, {{43, 0}, {90'000, 1}}};
  const std::array figures{Figure{.name = "log", .panels = {Panel{.x = {.logarithmic = true}, .curves = {curve}}}}};
  ASSERT_EQ(draw_figures(figures, "."), std::nullopt);
  for (const char* tick : {">100<", ">1000<", ">10000<"}) EXPECT_THAT(read_file("log.svg"), HasSubstr(tick));
}

TEST_F(Drawing, AShortLogarithmicAxisHasAFewRoundTicks) {
  const Curve curve{"", Mark::line, Pen::black, {{43, 0}, {700, 1}}};
  const Panel panel{.x = {.logarithmic = true}, .y = {.categories = {"row"}}, .curves = {curve}};
  ASSERT_EQ(draw_figures(std::array{Figure{.name = "log", .panels = {panel}}}, "."), std::nullopt);
  EXPECT_EQ(run_tool("grep -o '<text>[^<][^<]*' log.svg | cut -c7- | sort -u | xargs").output, "100 200 50 500 row\n");
}

TEST_F(Drawing, TheScriptDrawsTheSameSmallFigureAgainWithoutAWarning) {
  const std::vector<Point> points = noise_with_spikes();
  const std::array figures{Figure{.name = "long",
                                  .panels = {Panel{.x = {"x"},
                                                   .y = {"y"},
                                                   .curves = {{"line", Mark::line, Pen::black, points}},
                                                   .boxes = {{"bars", Fill::medium, bars(points)}}}}}};
  ASSERT_EQ(draw_figures(figures, "."), std::nullopt);
  const std::string svg = read_file("long.svg");
  EXPECT_LT(svg.size(), 100'000);
  EXPECT_THAT(read_file("long.dat"), HasSubstr("\n31416 50\n"));
  std::filesystem::remove("long.svg");
  // In an ASCII locale gnuplot warns that it has no degree sign, whatever it draws.
  EXPECT_THAT(run_tool("env LC_ALL=C.UTF-8 gnuplot long.gp").output, Not(HasSubstr("long.gp")));
  EXPECT_EQ(read_file("long.svg"), svg);
}

}  // namespace
}  // namespace gcsim
