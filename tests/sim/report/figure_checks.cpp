#include "tests/sim/report/figure_checks.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <set>

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "reports/figures/layout.h"
#include "reports/text/readable.h"
#include "reports/text/to_number.h"

namespace gcsim {
namespace {

using testing::HasSubstr;
using Tables = StudyTablesOnDisk;
using Rows = std::vector<CsvRow>;
using Value = std::function<std::optional<double>(const CsvRow&)>;

constexpr double kMB = 1 << 20;
constexpr double kMs = 1e6;
constexpr double kSecond = 1e9;

auto close_to(double value) { return testing::DoubleNear(value, 1e-7 * std::abs(value) + 1e-9); }

// The sum of those cells that are filled.
Value cells(const std::vector<std::string>& columns, double unit = 1) {
  return [=](const CsvRow& row) {
    std::optional<double> sum;
    for (const std::string& column : columns) {
      if (const auto value = row.number_if_any(column)) sum = sum.value_or(0) + *value / unit;
    }
    return sum;
  };
}

double cell(const CsvRow& row, const std::string& column, double unit = 1) {
  return cells({column}, unit)(row).value_or(0);
}

Rows where(std::span<const CsvRow> rows, std::string_view column, std::string_view text) {
  Rows found;
  std::ranges::copy_if(rows, std::back_inserter(found), [&](const CsvRow& row) { return row.text(column) == text; });
  return found;
}

std::vector<Point> points(std::span<const CsvRow> rows, const Value& x, const Value& y) {
  std::vector<Point> found;
  for (const CsvRow& row : rows) {
    if (x(row) && y(row)) found.push_back({x(row).value_or(0), y(row).value_or(0)});
  }
  return found;
}

bool covers(Extent extent, double place) { return extent.low < place && place < extent.high; }

// Fails the test if the panel draws a titled series that it was not asked about.
class PanelCheck {
 public:
  explicit PanelCheck(const Panel& checked) : panel(checked) {}
  PanelCheck(const PanelCheck&) = delete;
  PanelCheck& operator=(const PanelCheck&) = delete;
  ~PanelCheck() {
    for (const Curve& each : panel.curves)
      EXPECT_TRUE(each.points.empty() || asked_.contains(each.title)) << each.title;
    for (const Boxes& each : panel.boxes) EXPECT_TRUE(each.boxes.empty() || asked_.contains(each.title)) << each.title;
  }

  std::vector<Point> curve(const std::string& title) {
    asked_.insert(title);
    const auto found = std::ranges::find(panel.curves, title, &Curve::title);
    return found == panel.curves.end() ? std::vector<Point>{} : found->points;
  }

  std::vector<Box> boxes(const std::string& title) {
    asked_.insert(title);
    const auto found = std::ranges::find(panel.boxes, title, &Boxes::title);
    return found == panel.boxes.end() ? std::vector<Box>{} : found->boxes;
  }

  void expect_curve(const std::string& title, const std::vector<Point>& expected) {
    const std::vector<Point> drawn = curve(title);
    ASSERT_EQ(drawn.size(), expected.size()) << title;
    for (std::size_t i = 0; i < drawn.size(); ++i) {
      ASSERT_THAT(drawn[i].x, close_to(expected[i].x)) << title;
      ASSERT_THAT(drawn[i].y, close_to(expected[i].y)) << title << " at " << drawn[i].x;
    }
  }

  // Over each row's `x`, a bar of that height, or none. A band has the height 1.
  void expect_bars(const std::string& title, std::span<const CsvRow> rows, const std::string& x, const Value& height) {
    const std::vector<Box> drawn = boxes(title);
    for (const CsvRow& row : rows) {
      double sum = 0;
      for (const Box& box : drawn) sum += covers(box.x, cell(row, x)) ? box.y.value_or(Extent{0, 1}).high : 0;
      ASSERT_THAT(sum, close_to(height(row).value_or(0))) << title << " at " << row.text(x);
    }
  }

  // In that row, these parts lie end to end from 0.
  void expect_stack(std::size_t row, const std::vector<std::pair<std::string, double>>& parts) {
    double end = 0;
    for (const auto& [title, length] : parts) {
      const std::vector<Extent> drawn = in_row(boxes(title), row);
      ASSERT_EQ(drawn.size(), length > 0 ? 1 : 0) << title << " in row " << row;
      if (drawn.empty()) continue;
      EXPECT_THAT(drawn.front().low, close_to(end)) << title;
      EXPECT_THAT(drawn.front().high, close_to(end += length)) << title;
    }
  }

  static std::vector<Extent> in_row(std::span<const Box> boxes, std::size_t row) {
    std::vector<Extent> found;
    for (const Box& box : boxes) {
      if (covers(box.y.value_or(Extent{}), static_cast<double>(row))) found.push_back(box.x);
    }
    return found;
  }

  const Panel& panel;

 private:
  std::set<std::string> asked_{""};
};

// The figures of all settings.

bool names(const std::string& words, const CsvRow& run, const StudyInfo& study) {
  const std::string lower = absl::AsciiStrToLower(words);
  const std::set<std::string> tokens = absl::StrSplit(lower, absl::ByAnyChar(" ,:"));
  return std::ranges::all_of(study.axes, [&](const std::string& axis) {
    const std::string value(run.text(axis));
    return tokens.contains(value) || tokens.contains(value + '.');
  });
}

Rows runs_named(const std::string& words, const Tables& tables) {
  Rows runs;
  std::ranges::copy_if(tables.runs.rows(), std::back_inserter(runs),
                       [&](const CsvRow& run) { return names(words, run, tables.study); });
  if (runs.empty() || runs.front().text("setting") != runs.back().text("setting")) {
    throw std::runtime_error("not one setting: " + words);
  }
  return runs;
}

std::optional<double> mean_of(const Rows& runs, const std::string& column) {
  const Rows completed = where(runs, "outcome", "completed");
  double sum = 0;
  for (const CsvRow& run : completed) sum += cell(run, column);
  return completed.empty() ? std::nullopt : std::optional{sum / static_cast<double>(completed.size())};
}

std::string shade_of(const Rows& runs) {
  const std::size_t locked = where(runs, "locked_in", "1").size();
  if (!where(runs, "outcome", "out_of_memory").empty()) return "out of memory";
  if (locked > 0) return locked == runs.size() ? "locked in" : "some runs lock in";
  return mean_of(runs, "full_collections") > 0 ? "some full collections" : "none";
}

void check_tile(const Panel& panel, std::size_t row, std::size_t column, const Rows& runs, bool has_number) {
  const auto x = static_cast<double>(column);
  std::vector<std::string> shades;
  for (const Boxes& shade : panel.boxes) {
    for (const Extent extent : PanelCheck::in_row(shade.boxes, row)) {
      if (covers(extent, x)) shades.push_back(shade.title);
    }
  }
  EXPECT_THAT(shades, testing::ElementsAre(shade_of(runs))) << "run " << runs.front().text("run");
  const auto is_here = [&](const Label& label) { return label.x == x && label.y == static_cast<double>(row); };
  const auto label = std::ranges::find_if(panel.labels, is_here);
  ASSERT_EQ(label != panel.labels.end(), has_number);
  if (!has_number) return;
  const auto full = runs.size() == 1 ? runs.front().number("full_collections") : mean_of(runs, "full_collections");
  EXPECT_NEAR(to_number<double>(label->text).value_or(-1), full.value_or(-1), full < 10 ? 0.051 : 0.51);
}

void check_map(const Figure& figure, const Tables& tables) {
  const FigureLayout layout = lay_out(figure);
  const bool has_numbers = figure.caption.find("Numbers are") != std::string::npos;
  std::size_t runs_shown = 0;
  for (std::size_t i = 0; i < figure.panels.size(); ++i) {
    const Panel& panel = figure.panels[i];
    EXPECT_EQ(layout.panels[i].y.categories.size(), panel.y.categories.size());
    for (std::size_t row = 0; row < panel.y.categories.size(); ++row) {
      const std::string& name = panel.y.categories[row];
      const std::string words = panel.title + ' ' + name.substr(0, name.find('('));
      double headroom = 0;
      for (std::size_t column = 0; column < panel.x.categories.size(); ++column) {
        const Rows runs = runs_named(words + ' ' + panel.x.categories[column], tables);
        check_tile(panel, row, column, runs, has_numbers);
        headroom = std::max(headroom, mean_of(runs, "final_old_available_bytes").value_or(0));
        runs_shown += runs.size();
      }
      if (name.ends_with(')')) {
        EXPECT_THAT(name, HasSubstr('(' + readable_size(headroom)));
      }
    }
  }
  EXPECT_EQ(runs_shown, tables.runs.rows().size());
}

// The mean and the interval that summary.csv has for the setting of that name.
std::optional<Point> summed_up(const std::string& words, const std::string& measure, double unit,
                               const Tables& tables) {
  const CsvTable summary(tables.folder / "summary.csv");
  const Rows rows =
      where(where(summary.rows(), "setting", runs_named(words, tables).front().text("setting")), "measure", measure);
  if (rows.empty()) return std::nullopt;
  Point point{0, cell(rows.front(), "mean", unit)};
  const Extent error{std::max(cell(rows.front(), "ci_low", unit), 0.0), cell(rows.front(), "ci_high", unit)};
  if (error.high > point.y) point.error = error;
  return point;
}

void expect_same_interval(std::optional<Extent> drawn, std::optional<Extent> expected) {
  EXPECT_THAT(drawn.value_or(Extent{}).low, close_to(expected.value_or(Extent{}).low));
  EXPECT_THAT(drawn.value_or(Extent{}).high, close_to(expected.value_or(Extent{}).high));
}

void expect_a_word_unless_all(std::size_t shown, const Figure& figure, const Tables& tables) {
  const std::uint64_t all = tables.runs.rows().back().whole("setting");
  const std::string foot = fmt::to_string(fmt::join(lay_out(figure).note_lines, " "));
  EXPECT_EQ(foot.find(fmt::format("{} of {} settings", shown, all)) != std::string::npos, shown < all) << foot;
}

void check_sweep(const Figure& figure, const Tables& tables) {
  const std::map<std::string, std::pair<std::string, double>> measures{
      {"Full collections", {"full_collections", 1}},      {"Failed promotions", {"promotion_failures", 1}},
      {"Young collections", {"young_collections", 1}},    {"Mixed collections", {"mixed_collections", 1}},
      {"Failed evacuations", {"evacuation_failures", 1}}, {"Pauses (s)", {"pause_total_ns", kSecond}},
      {"Waste (% of eden)", {"tlab_waste_percent", 1}},   {"Refills", {"tlab_refills", 1}},
      {"Phase 1 (ms)", {"reference_phase1_ns", kMs}},     {"Phase 2 (ms)", {"reference_phase2_ns", kMs}},
      {"Phase 3 (ms)", {"reference_phase3_ns", kMs}},     {"Phase 4 (ms)", {"reference_phase4_ns", kMs}},
      {"Soft misses (%)", {"soft_miss_percent", 1}},      {"Finalizer backlog", {"finalizer_backlog_max", 1}}};
  const std::string context = figure.panels.front().title + ' ';
  for (const Panel& panel : figure.panels) {
    const auto& [measure, unit] = measures.at(panel.curves.empty() ? panel.x.label : panel.y.label);
    std::size_t shown = panel.y.categories.size();
    for (std::size_t row = 0; row < panel.y.categories.size(); ++row) {
      const std::optional<Point> expected = summed_up(context + panel.y.categories[row], measure, unit, tables);
      EXPECT_EQ(panel.y.categories[row].ends_with("(out of memory)"), !expected);
      PanelCheck(panel).expect_stack(row, {{"", expected.value_or(Point{}).y}});
      const std::vector<Extent> interval = PanelCheck::in_row(panel.boxes.back().boxes, row);
      expect_same_interval(interval.empty() ? Extent{} : interval.front(), expected.value_or(Point{}).error);
    }
    for (const Curve& curve : panel.curves) {
      shown += curve.points.size();
      for (const Point& point : curve.points) {
        const std::string x = panel.x.categories.empty() ? fmt::to_string(point.x)
                                                         : panel.x.categories.at(static_cast<std::size_t>(point.x));
        const Point expected =
            summed_up(fmt::format("{}{} {}", context, curve.title, x), measure, unit, tables).value_or(Point{0, -1});
        EXPECT_THAT(point.y, close_to(expected.y)) << measure << " at " << x;
        expect_same_interval(point.error, expected.error);
      }
    }
    expect_a_word_unless_all(shown, figure, tables);
  }
}

void check_promotion_causes(const Figure& figure, const Tables& tables) {
  const Panel& causes = figure.panels.front();
  for (std::size_t row = 0; row < causes.y.categories.size(); ++row) {
    const auto mean = [&](const std::string& measure) {
      return summed_up(causes.title + ' ' + causes.y.categories[row], measure, kMB, tables).value_or(Point{}).y;
    };
    PanelCheck(causes).expect_stack(row, {{"aged", mean("promoted_aged_bytes")},
                                          {"overflowed", mean("promoted_overflowed_bytes")},
                                          {"pretenured", mean("pretenured_bytes")},
                                          {"buffer waste", mean("old_buffer_waste_bytes")}});
    for (const auto& [words, measure] : {std::pair{"when promoted", "promoted_dead_bytes"},
                                         std::pair{"next collection", "died_after_promotion_bytes"}}) {
      const auto panel = std::ranges::find_if(
          figure.panels, [its = words](const Panel& each) { return each.x.label.find(its) != std::string::npos; });
      if (panel == figure.panels.end()) {
        EXPECT_EQ(mean(measure), 0);
      } else {
        PanelCheck(*panel).expect_stack(row, {{"", mean(measure)}});
      }
    }
  }
  expect_a_word_unless_all(causes.y.categories.size(), figure, tables);
}

void check_thread_groups(const Figure& figure, const Tables& tables) {
  const Panel& panel = figure.panels.front();
  for (std::size_t row = 0; row < panel.y.categories.size(); ++row) {
    const CsvRow run = runs_named(panel.title + ' ' + panel.y.categories[row], tables).front();
    const CsvTable groups(tables.folder / "thread_groups.csv", run.whole("run"));
    std::vector<std::pair<std::string, double>> parts;
    for (const CsvRow& group : groups.rows()) parts.emplace_back(group.text("group"), cell(group, "waste_bytes", kMB));
    PanelCheck(panel).expect_stack(row, parts);
  }
}

// The last bars, and each curve's points together, come to the mean that suite.csv has.
void check_suite(const Figure& figure, const Tables& tables) {
  const CsvTable suite(tables.folder / "suite.csv");
  const Rows rows = where(where(suite.rows(), "measure", "pause_total_ns"), "collector",
                          figure.name.substr(figure.name.rfind('-') + 1));
  const auto mean_at = [&](const std::string& title) {
    return cell(where(rows, "weight", title.substr(title.find(' ') + 1)).at(0), "geomean_ratio");
  };
  for (const Boxes& bars : figure.panels.at(0).boxes) {
    const Extent last = bars.boxes.back().y.value_or(Extent{});
    EXPECT_THAT(last.low * last.high, close_to(mean_at(bars.title)));
  }
  for (const Curve& curve : figure.panels.at(0).curves) {
    if (curve.title.empty()) continue;
    double product = 1;
    for (const Point& point : curve.points) product *= point.y;
    EXPECT_THAT(std::pow(product, 1 / static_cast<double>(curve.points.size())), close_to(mean_at(curve.title)));
  }
}

// The panels of single runs.

void check_promotion(PanelCheck& check, const CsvRow& run, const Rows& rows) {
  const Value gc = cells({"gc"});
  check.expect_curve("padded average", points(rows, gc, cells({"padded_avg_promoted_bytes"}, kMB)));
  check.expect_curve("average", points(rows, gc, cells({"avg_promoted_bytes"}, kMB)));
  check.expect_curve("room in old", points(rows, gc, [&](const CsvRow& row) {
                       const auto available = cells({"old_available_bytes"}, kMB)(row);
                       if (!available || run.text("collector") != "parallel" || cell(run, "rules_jdk") >= 21)
                         return available;
                       return std::optional{cell(row, "old_capacity_bytes", kMB) - cell(row, "old_after_bytes", kMB)};
                     }));
  check.expect_bars("promoted", rows, "gc", cells({"promoted_bytes"}, kMB));
  check.expect_bars("full collections", rows, "gc", [](const CsvRow& row) { return row.text("kind") == "full"; });
  if (run.text("outcome") == "completed") {
    EXPECT_THAT(check.panel.title, HasSubstr(fmt::format("{} full collection", run.text("full_collections"))));
    EXPECT_EQ(check.panel.title.ends_with("locked in"), run.text("locked_in") == "1");
  }
}

void check_heap(PanelCheck& check, const CsvRow& run, const Rows& rows) {
  const Value start = cells({"start_ns"}, kSecond);
  const Value end = cells({"start_ns", "pause_ns"}, kSecond);
  const auto sawtooth = [&](const Value& before, const Value& after) {
    std::vector<Point> both;
    for (const CsvRow& row : rows) {
      std::ranges::copy(points({&row, 1}, start, before), std::back_inserter(both));
      std::ranges::copy(points({&row, 1}, end, after), std::back_inserter(both));
    }
    return both;
  };
  const bool has_totals_only = rows.front().text("old_after_bytes").empty();
  const auto heap = [&](const std::string& suffix) {
    return has_totals_only ? cells({"heap" + suffix}, kMB)
                           : cells({"eden" + suffix, "survivor" + suffix, "old" + suffix}, kMB);
  };
  check.expect_curve("used", sawtooth(heap("_before_bytes"), heap("_after_bytes")));
  check.expect_curve("used in old", sawtooth(cells({"old_before_bytes"}, kMB), cells({"old_after_bytes"}, kMB)));
  check.expect_curve("after a full collection", points(where(rows, "kind", "full"), end, heap("_after_bytes")));
  const bool in_regions = run.text("collector") == "g1";
  const bool has_old_only = !has_totals_only && !in_regions && rows.front().text("eden_capacity_bytes").empty();
  check.expect_curve(has_old_only ? "committed for old" : "committed",
                     points(rows, end, in_regions ? cells({"heap_capacity_bytes"}, kMB) : heap("_capacity_bytes")));
  for (const Point& point : check.curve("limit")) EXPECT_EQ(point.y, cell(run, "max_heap_bytes", kMB));
}

void check_regions(PanelCheck& check, const CsvRow& /*run*/, const Rows& rows) {
  const Value end = cells({"start_ns", "pause_ns"}, kSecond);
  for (const CsvRow& row : rows) {
    double top = 0;
    for (const std::string kind : {"old", "humongous", "survivor", "eden"}) {
      Extent drawn{top, top};
      for (const Box& box : check.boxes(kind)) {
        if (covers(box.x, cell(row, "start_ns", kSecond) + 1e-9)) drawn = box.y.value();
      }
      ASSERT_EQ(drawn, (Extent{top, top + cell(row, kind + "_regions_before")})) << kind << " at " << row.text("gc");
      top = drawn.high;
    }
  }
  check.expect_curve("committed",
                     points(rows, end, cells({"heap_capacity_bytes"}, cell(rows.front(), "region_size_bytes"))));
}

void check_marking_threshold(PanelCheck& check, const CsvRow& /*run*/, const Rows& rows) {
  const Value end = cells({"start_ns", "pause_ns"}, kSecond);
  const Value old =
      cells({"old_regions_after", "humongous_regions_after"}, kMB / cell(rows.front(), "region_size_bytes"));
  check.expect_curve("threshold", points(rows, end, cells({"marking_threshold_bytes"}, kMB)));
  check.expect_curve("old and humongous", points(rows, end, old));
  check.expect_curve("a cycle starts", points(where(rows, "step", "concurrent_start"), end, old));
}

void check_predictions(PanelCheck& check, const CsvRow& /*run*/, const Rows& rows) {
  check.expect_curve("predicted", points(rows, cells({"gc"}), cells({"predicted_pause_ns"}, kMs)));
  for (const std::string kind : {"young", "mixed"}) {
    check.expect_bars(kind + " pause", rows, "gc",
                      [&](const CsvRow& row) { return row.text("kind") == kind ? cell(row, "pause_ns", kMs) : 0; });
  }
  for (const Point& point : check.curve("goal")) {
    const std::string operand = fmt::format("pause_goal_ns={:.0f}", point.y * kMs);
    EXPECT_TRUE(std::ranges::any_of(
        rows, [&](const CsvRow& row) { return row.text("young_length_operands").ends_with(operand); }));
  }
}

void check_tlab_waste(PanelCheck& check, const CsvRow& /*run*/, const Rows& rows) {
  const auto percent = [](const std::vector<std::string>& columns) {
    return [=](const CsvRow& row) {
      const double eden = cell(row, "eden_before_bytes");
      return eden > 0 ? cells(columns, eden / 100)(row) : std::nullopt;
    };
  };
  check.expect_bars("discarded for a refill", rows, "gc", percent({"tlab_slow_waste_bytes", "tlab_fast_waste_bytes"}));
  check.expect_bars("left at the collection", rows, "gc",
                    percent({"tlab_slow_waste_bytes", "tlab_fast_waste_bytes", "tlab_gc_waste_bytes"}));
}

void check_pauses(PanelCheck& check, const CsvRow& /*run*/, const Rows& rows) {
  for (std::string kind : {"young", "full", "initial_mark", "remark", "mixed", "cleanup"}) {
    const auto expected = points(where(rows, "kind", kind), cells({"start_ns"}, kSecond), cells({"pause_ns"}, kMs));
    std::ranges::replace(kind, '_', ' ');
    check.expect_curve(kind, expected);
  }
}

// In percent, by trying each window that begins with a pause, or else ends with the run.
double least_share(const CsvRow& run, const Rows& pauses, double window) {
  const std::vector<Point> stops = points(pauses, cells({"start_ns"}, kMs), cells({"start_ns", "pause_ns"}, kMs));
  double most = 0;
  for (const Point& first : stops) {
    const double from = std::min(first.x, cell(run, "elapsed_ns", kMs) - window);
    double paused = 0;
    for (const Point& stop : stops) paused += std::max(0.0, std::min(stop.y, from + window) - std::max(stop.x, from));
    most = std::max(most, paused);
  }
  return 100 * (1 - std::min(most / window, 1.0));
}

void check_mmu(PanelCheck& check, const CsvRow& run, const Rows& rows) {
  const std::vector<Point> minimum = check.curve("MMU");
  // A log's times are rounded, so that its pauses overlap a little.
  for (const Point& point : minimum) EXPECT_NEAR(point.y, least_share(run, rows, point.x), 0.5) << point.x;
  for (const auto& [name, window] : {std::pair{"10ms", 10.0}, {"100ms", 100.0}, {"1s", 1e3}, {"10s", 1e4}}) {
    for (const std::string title : {"MMU", "BMU"}) {
      const std::vector<Point> curve = check.curve(title);
      const auto expected = run.number(fmt::format("{}_{}_percent", absl::AsciiStrToLower(title), name));
      ASSERT_EQ(expected.has_value(), window <= curve.back().x) << name;
      const auto point = std::ranges::lower_bound(curve, window, {}, &Point::x);
      if (point != curve.end()) {
        EXPECT_NEAR(point->y, expected.value_or(-1), 1e-5) << title << ' ' << name;
      }
    }
  }
}

void check_cycles(PanelCheck& check, const CsvRow& /*run*/, const Rows& rows) {
  check.expect_curve("predicted time until full", points(rows, cells({"cycle"}), cells({"time_until_full_ns"}, kMs)));
  check.expect_bars("length", rows, "cycle", cells({"duration_ns"}, kMs));
  check.expect_bars("until a concurrent mode failure", rows, "cycle", [](const CsvRow& row) {
    return row.text("outcome") == "concurrent_mode_failure" ? cell(row, "duration_ns", kMs) : 0;
  });
}

double total(const Rows& rows, const std::string& column, double unit = 1) {
  double sum = 0;
  for (const CsvRow& row : rows) sum += cell(row, column, unit);
  return sum;
}

void check_references(PanelCheck& check, const CsvRow& /*run*/, const Rows& rows) {
  std::size_t place = 0;
  for (const std::string kind : {"soft", "weak", "final", "phantom"}) {
    const Rows own = where(rows, "kind", kind);
    if (total(own, "entered") == 0) continue;
    const double traced = total(own, "traced_bytes");
    EXPECT_EQ(check.panel.y.categories.at(place), kind + (traced > 0 ? ", " + readable_size(traced) + " traced" : ""));
    const auto time_in = [&](const char* phase) { return total(where(own, "phase", phase), "duration_ns", kMs); };
    check.expect_stack(place++, {{"1: soft policy", time_in("1")},
                                 {"2: live referents", time_in("2")},
                                 {"3: clear or keep", time_in("3")},
                                 {"4: phantoms", time_in("4")}});
  }
  EXPECT_EQ(check.panel.y.categories.size(), place);
}

void check_workers(PanelCheck& check, const CsvRow& /*run*/, const Rows& rows) {
  const std::vector<std::string> words = absl::StrSplit(check.panel.title, ' ');
  const Rows shown = where(rows, words.at(words.size() - 2) == "cycle" ? "cycle" : "gc", words.back());
  ASSERT_FALSE(shown.empty());
  const std::vector<std::string>& workers = check.panel.y.categories;
  for (std::size_t place = 0; place < workers.size(); ++place) {
    for (const std::string time : {"busy", "stealing", "idle"}) {
      double length = 0;
      for (const Extent bar : PanelCheck::in_row(check.boxes(time), place)) length += bar.high - bar.low;
      EXPECT_THAT(length, close_to(total(where(shown, "worker", workers[place]), time + "_ns", kMs))) << time;
    }
  }
  for (const CsvRow& row : shown) EXPECT_THAT(workers, testing::Contains(row.text("worker")));
}

void check_averages(PanelCheck& check, const CsvRow& /*run*/, const Rows& rows) {
  const Value gc = cells({"gc"});
  std::set<std::string_view> weights;
  for (const CsvRow& row : rows) weights.insert(row.text("weight"));
  const std::size_t lines = check.panel.curves.size() - 1;
  for (const Curve& curve : std::span(check.panel.curves).first(lines)) {
    const Rows own = where(rows, "weight", curve.title.substr(curve.title.rfind(' ') + 1));
    check.expect_curve(curve.title, points(own, gc, cells({"gcstats_padded_avg_bytes"}, kMB)));
    check.expect_curve("room in old", points(own, gc, cells({"old_room_bytes"}, kMB)));
    check.expect_bars("promoted", own, "gc", cells({"promoted_bytes"}, kMB));
  }
  if (lines < weights.size()) {
    EXPECT_THAT(check.panel.notes, testing::Contains(HasSubstr(fmt::format("{} of {}", lines, weights.size()))));
  }
}

// Those that its foot names, as in "Runs 2, 5 and 8 of 27.".
Rows runs_shown(const Figure& figure, const Tables& tables) {
  if (tables.runs.rows().size() == 1) return {tables.runs.rows().front()};
  const std::string& note = figure.notes.at(0);
  const std::vector<std::string> words = absl::StrSplit(note.substr(0, note.find(" of ")), absl::ByAnyChar(" ,"));
  Rows runs;
  for (const std::string& word : words)
    std::ranges::copy(where(tables.runs.rows(), "run", word), std::back_inserter(runs));
  return runs;
}

}  // namespace

void check_against_tables(const Figure& figure, const Tables& tables) {
  SCOPED_TRACE(figure.name);
  if (figure.name == "map") return check_map(figure, tables);
  if (figure.name.starts_with("suite-") || figure.name.starts_with("heap-factor-")) return check_suite(figure, tables);
  if (figure.name == "thread-groups") return check_thread_groups(figure, tables);
  if (figure.name.starts_with("sweep") || figure.name.starts_with("jdks-")) return check_sweep(figure, tables);
  if (figure.name == "promotion-causes") return check_promotion_causes(figure, tables);
  const std::map<std::string, std::pair<std::string, void (*)(PanelCheck&, const CsvRow&, const Rows&)>> checks{
      {"promotion", {"collections.csv", check_promotion}},
      {"heap", {"collections.csv", check_heap}},
      {"regions", {"collections.csv", check_regions}},
      {"marking-threshold", {"collections.csv", check_marking_threshold}},
      {"predictions", {"collections.csv", check_predictions}},
      {"tlab-waste", {"collections.csv", check_tlab_waste}},
      {"pauses", {"pauses.csv", check_pauses}},
      {"mmu", {"pauses.csv", check_mmu}},
      {"cycles", {"cycles.csv", check_cycles}},
      {"references", {"references.csv", check_references}},
      {"workers", {"workers.csv", check_workers}},
      {"averages", {"averages.csv", check_averages}}};
  const auto& [file, check_panel] = checks.at(figure.name.starts_with("promotion") ? "promotion" : figure.name);
  const Rows runs = runs_shown(figure, tables);
  ASSERT_EQ(runs.size(), figure.panels.size());
  for (std::size_t i = 0; i < runs.size(); ++i) {
    SCOPED_TRACE(figure.panels[i].title);
    EXPECT_TRUE(names(figure.panels[i].title + ' ' + figure.notes.at(0), runs[i], tables.study));
    const CsvTable table(tables.folder / file, runs[i].whole("run"));
    PanelCheck check(figure.panels[i]);
    check_panel(check, runs[i], {table.rows().begin(), table.rows().end()});
  }
}

}  // namespace gcsim
