#include <algorithm>
#include <cmath>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "reports/figures/gnuplot_script.h"
#include "reports/figures/layout.h"
#include "reports/figures/thinning.h"
#include "tests/reports/figures/noise.h"

namespace gcsim {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::Not;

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

}  // namespace
}  // namespace gcsim
