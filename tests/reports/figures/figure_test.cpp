#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <random>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "reports/figures/draw.h"
#include "reports/figures/gnuplot_script.h"
#include "reports/figures/layout.h"
#include "reports/figures/thinning.h"
#include "tests/support/tools.h"
#include "tests/support/workspace.h"

namespace gcsim {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::Not;

// Noise between 1 and 2, with one value of 50 and one of 0.01.
std::vector<Point> noise_with_spikes() {
  std::mt19937_64 random(1);
  std::vector<Point> points;
  for (int i = 1; i <= 100'000; ++i) points.push_back({1.0 * i, 1 + static_cast<double>(random() % 1000) / 1000});
  points[31'415].y = 50;
  points[77'776].y = 0.01;
  return points;
}

TEST(Thinning, ALineKeepsItsEndsItsPeakAndItsTroughInOrder) {
  const std::vector<Point> thinned = thin_line(noise_with_spikes());
  EXPECT_LE(thinned.size(), 2 * kSlices + 2);
  EXPECT_TRUE(std::ranges::is_sorted(thinned, {}, &Point::x));
  for (const double x : {1, 31'416, 77'777, 100'000}) EXPECT_THAT(thinned, Contains(Field(&Point::x, x)));
}

TEST(Thinning, TheEdgesOfALongCurveKeepItsExtremesAndSaySo) {
  const Curve curve{"room", Mark::line, Pen::black, noise_with_spikes()};
  EXPECT_EQ(lower_edge(curve).title, "room (lows)");
  EXPECT_THAT(lower_edge(curve).points, Contains(Field(&Point::y, 0.01)));
  EXPECT_THAT(upper_edge(curve).points, Contains(Field(&Point::y, 50)));
  EXPECT_THAT(upper_edge(curve).points, testing::Each(Field(&Point::y, testing::Gt(1.9))));
}

TEST(Thinning, AScatterKeepsItsOutliers) {
  const std::vector<Point> thinned = thin_scatter(noise_with_spikes(), false, true);
  EXPECT_LT(thinned.size(), 200);
  for (const double y : {50.0, 0.01}) EXPECT_THAT(thinned, Contains(Field(&Point::y, y)));
}

TEST(Thinning, BarsKeepTheTallestAndWidenItUntilItShows) {
  const std::vector<Box> boxes = bars(noise_with_spikes());
  const auto height = [](const Box& box) { return box.y.value_or(Extent{}).high; };
  const Box tallest = std::ranges::max(boxes, {}, height);
  EXPECT_LE(boxes.size(), kSlices);
  EXPECT_EQ(height(tallest), 50);
  EXPECT_LT(tallest.x.low, 31'416);
  EXPECT_GT(tallest.x.high, 31'416);
  EXPECT_GT(tallest.x.high - tallest.x.low, 400);
}

TEST(Thinning, BandsJoinNeighboursAlone) {
  const std::vector<Box> boxes = bands(std::vector<double>{3, 4, 5, 7});
  ASSERT_EQ(boxes.size(), 2);
  EXPECT_EQ(boxes[0].x.low, 2.5);
  EXPECT_EQ(boxes[0].x.high, 5.5);
  EXPECT_EQ(boxes[1].x.low, 6.5);
}

TEST(Thinning, SpreadIndicesHaveBothEnds) {
  EXPECT_THAT(spread_indices(101, 3), ElementsAre(0, 50, 100));
  EXPECT_THAT(spread_indices(2, 5), ElementsAre(0, 1));
}

Panel panel_reaching(double peak, std::string y_label) {
  return {.x = {"x"}, .y = {std::move(y_label)}, .curves = {{"curve", Mark::line, Pen::black, {{1, 1}, {2, peak}}}}};
}

TEST(Layout, PanelsShareTheRangeOfAnAxisWithTheSameLabelAndOneKey) {
  const Figure figure{.panels = {panel_reaching(10, "MB"), panel_reaching(100, "MB"), panel_reaching(3, "s")}};
  const FigureLayout layout = lay_out(figure);
  EXPECT_GT(layout.panels[0].y.range.high, 100);
  EXPECT_LT(layout.panels[2].y.range.high, 4);
  EXPECT_FALSE(layout.panels[0].names_x);
  EXPECT_TRUE(layout.panels[2].names_x);
  EXPECT_EQ(layout.key.size(), 1);
}

TEST(Layout, LongTextLosesItsMiddleButNoPartOfACharacter) {
  EXPECT_EQ(shortened("short", 100), "short");
  EXPECT_THAT(shortened("éééééééééééééééééééé!", 60), testing::MatchesRegex("(é)+\\.\\.\\.(é)+!"));
}

TEST(Layout, LongNamesThatDifferInTheMiddleStillDiffer) {
  const std::vector<std::string> names{"traces/of/the/second/week/monday/recorded/at/noon.gctb",
                                       "traces/of/the/second/week/friday/recorded/at/noon.gctb", "short"};
  EXPECT_THAT(shortened_apart(names, 100), ElementsAre(HasSubstr("monday"), HasSubstr("friday"), "short"));
}

TEST(Layout, ALongTitleTakesMoreLinesAndLosesNothing) {
  Panel panel = panel_reaching(1, "y");
  panel.title = "Parallel, AdaptiveSizePolicyWeight 50, SurvivorRatio 8: 72 full collections, locked in";
  const std::vector<std::string> lines = lay_out({.panels = {panel}}).panels[0].title_lines;
  ASSERT_EQ(lines.size(), 2);
  EXPECT_EQ(lines[0] + ' ' + lines[1], panel.title);
}

TEST(FootNotes, SayWhatIsThinnedOffTheTopOrOffALogarithmicAxis) {
  const auto script_of = [](PlotAxis y, std::vector<Point> points) {
    return to_gnuplot(
               {.panels = {{.x = {}, .y = std::move(y), .curves = {{"c", Mark::line, Pen::black, std::move(points)}}}}})
        .script;
  };
  EXPECT_THAT(script_of({}, noise_with_spikes()), HasSubstr("Long series are thinned"));
  EXPECT_THAT(script_of({.max = 2}, {{1, 1}, {2, 3}}), HasSubstr("off the top"));
  EXPECT_THAT(script_of({.logarithmic = true}, {{1, 0}, {2, 3}}), HasSubstr("Values of 0"));
  EXPECT_THAT(script_of({}, {{1, 0}, {2, 3}}), Not(HasSubstr(" set label")));
}

TEST(GnuplotString, HasNoEscapeThatGnuplot5And6ReadDifferently) {
  EXPECT_EQ(gnuplot_string("'1\"2#3$4;5`6\\7"), R"("'1\"2#3$4;5\1406\1347")");
}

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
