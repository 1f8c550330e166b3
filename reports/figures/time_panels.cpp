// The panels that show how long things took.

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "model/events/records.h"
#include "reports/figures/columns.h"
#include "reports/figures/layout.h"
#include "reports/figures/run_panels.h"
#include "reports/figures/stacked_bars.h"
#include "reports/figures/thinning.h"
#include "reports/measures/pauses.h"
#include "reports/tables/runs_view.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

constexpr std::array<std::string_view, 3> kWorkerTimes{"busy_ns", "stealing_ns", "idle_ns"};

double milliseconds(const CsvRow& row, std::initializer_list<std::string_view> columns) {
  return sum_of(row, columns, kNanosPerMillisecond).value_or(0);
}

double phase_length(const CsvRow& worker) {
  return milliseconds(worker, {kWorkerTimes[0], kWorkerTimes[1], kWorkerTimes[2]});
}

// The rows of the collection or cycle whose phases take longest, among those that have several workers.
std::span<const CsvRow> longest_parallel_work(std::span<const CsvRow> workers) {
  std::span<const CsvRow> longest;
  double most = 0;
  for (const std::span<const CsvRow> owner : stretches(workers, {"gc", "cycle"})) {
    double length = 0;
    for (const CsvRow& row : owner) length += row.text("worker") == "1" ? phase_length(row) : 0;
    if (length > most) {
      most = length;
      longest = owner;
    }
  }
  return longest;
}

// Evenly spread on a logarithmic axis, and the powers of ten too, since runs.csv has some of those.
std::set<Duration> windows_between(Duration shortest, Duration longest) {
  constexpr int kSteps = 80;
  const auto low = static_cast<double>(shortest.count());
  const auto high = static_cast<double>(longest.count());
  std::set<Duration> windows{longest};
  for (int i = 0; i < kSteps; ++i) windows.emplace(std::llround(low * std::pow(high / low, 1.0 * i / kSteps)));
  for (Duration power{1}; power <= longest / 10; power *= 10) {
    if (10 * power > shortest) windows.insert(10 * power);
  }
  return windows;
}

}  // namespace

std::optional<Panel> pauses_panel(const CsvRow& /*run*/, std::span<const CsvRow> pauses) {
  Panel panel{.x = time_axis(pauses), .y = {.label = "Pause (ms)", .logarithmic = true}, .height = 56};
  const auto add = [&](PauseKind kind, std::string_view title, Pen pen) {
    std::vector<Point> points = points_of(pauses, "start_ns", kNanosPerSecond, [&](const CsvRow& row) {
      return row.text("kind") == name_of(kind) ? sum_of(row, {"pause_ns"}, kNanosPerMillisecond) : std::nullopt;
    });
    if (!points.empty()) panel.curves.push_back({std::string(title), Mark::points, pen, std::move(points)});
  };
  add(PauseKind::young, "young", Pen::black);
  add(PauseKind::full, "full", Pen::orange);
  add(PauseKind::initial_mark, "initial mark", Pen::green);
  add(PauseKind::remark, "remark", Pen::blue);
  if (std::ranges::none_of(panel.curves, [](const Curve& c) { return peak_of(c.points) > 0; })) return std::nullopt;
  return panel;
}

std::optional<Panel> utilization_panel(const CsvRow& run, std::span<const CsvRow> pauses) {
  const auto time_in = [](const CsvRow& row, std::string_view column) { return Duration(row.whole(column)); };
  std::vector<PauseRecord> records;
  for (const CsvRow& row : pauses) {
    if (row.text("start_ns").empty()) return std::nullopt;
    records.push_back({.start = time_in(row, "start_ns"), .length = time_in(row, "pause_ns")});
  }
  const Duration longest = std::ranges::max(records, {}, &PauseRecord::length).length;
  const Duration end = std::max(time_in(run, "elapsed_ns"), records.back().start + records.back().length);
  // A real log may show only stretches of the run.
  const Duration observed =
      run.number_if_any("longest_observed_ns") ? std::min(time_in(run, "longest_observed_ns"), end) : end;
  if (longest == Duration{} || observed < longest) return std::nullopt;

  // Both are 0 up to the longest pause.
  const Utilization utilization(records, end, observed);
  const auto in_milliseconds = [](Duration time) { return static_cast<double>(time.count()) / kNanosPerMillisecond; };
  Curve minimum{"MMU", Mark::line, Pen::black, {{in_milliseconds(longest) / 3, 0}}};
  Curve bounded{"BMU", Mark::line, Pen::orange, minimum.points};
  for (const Duration window : windows_between(longest, observed)) {
    minimum.points.push_back({in_milliseconds(window), 100 * utilization.minimum(window).value_or(NAN)});
    bounded.points.push_back({in_milliseconds(window), 100 * utilization.bounded(window).value_or(NAN)});
  }
  return Panel{.x = {.label = "Window (ms)", .logarithmic = true},
               .y = {.label = "Program (%)", .max = 100},
               .curves = {bounded, minimum},
               .height = 50};
}

std::optional<Panel> references_panel(const CsvRow& /*run*/, std::span<const CsvRow> references) {
  StackedBars kinds(
      "Time in all collections and cycles (ms)",
      {{"1: soft policy", Fill::light}, {"2: live referents", Fill::medium}, {"3: clear or keep", Fill::dark}});
  for (const ReferenceKind kind : kReferenceKinds) {
    std::array<double, 3> phases{};
    std::uint64_t entered = 0;
    double traced = 0;
    for (const CsvRow& row : references) {
      if (row.text("kind") != name_of(kind)) continue;
      phases[std::clamp<std::uint64_t>(row.whole("phase"), 1, 3) - 1] += milliseconds(row, {"duration_ns"});
      entered += row.whole("entered");
      traced += row.number("traced_bytes").value_or(0);
    }
    if (entered == 0) continue;
    kinds.add(fmt::format("{}{}", name_of(kind), traced > 0 ? ", " + readable_size(traced) + " traced" : ""), phases);
  }
  if (!kinds.has_length()) return std::nullopt;
  return kinds.panel();
}

std::optional<Panel> workers_panel(const CsvRow& /*run*/, std::span<const CsvRow> workers) {
  const std::span<const CsvRow> rows = longest_parallel_work(workers);
  if (rows.empty()) return std::nullopt;
  const bool is_cycle = rows.front().whole("gc") == 0;
  const std::vector<std::span<const CsvRow>> phases = stretches(rows, {"phase", "start_ns"});
  const std::size_t count = std::ranges::max(phases, {}, &std::span<const CsvRow>::size).size();
  const std::size_t name_rows = 1 + count / 9;  // Left empty, for the phases' names.
  Panel panel{
      .title = fmt::format("{} {}", is_cycle ? "cycle" : "collection", rows.front().text(is_cycle ? "cycle" : "gc")),
      .x = {.label = "Time in phases (ms)"},
      .y = {.label = "Worker", .categories = std::vector<std::string>(name_rows)},
      .boxes = {{"busy", Fill::medium}, {"stealing", Fill::dark}, {"idle", Fill::pale}},
      .height = std::min(static_cast<double>(name_rows + count) * kRowHeight, 90.0)};
  for (std::size_t worker = 0; worker < count; ++worker) panel.y.categories.push_back(fmt::to_string(worker));

  double total = 0;
  for (const std::span<const CsvRow> phase : phases) total += phase_length(phase.front());
  double start = 0;
  for (const std::span<const CsvRow> phase : phases) {
    for (std::size_t worker = 0; worker < phase.size(); ++worker) {
      double time = start;
      for (std::size_t i = 0; i < kWorkerTimes.size(); ++i) {
        const double length = milliseconds(phase[worker], {kWorkerTimes[i]});
        if (length > 0) panel.boxes[i].boxes.push_back({{time, time + length}, bar_in_row(name_rows + worker)});
        time += length;
      }
    }
    const double end = start + phase_length(phase.front());
    const double width = (end - start) / total * 0.8 * kFigureWidth;
    const std::string_view name = phase.front().text("phase");
    const double bottom = static_cast<double>(name_rows + count) - 0.5;
    if (width >= 1) panel.curves.push_back({"", Mark::line, Pen::grey, {{end, -0.5}, {end, bottom}}});
    if (width > text_width(name)) {
      panel.labels.push_back({(start + end) / 2, static_cast<double>(name_rows) / 2 - 0.55, std::string(name)});
    } else {
      panel.notes.emplace_back("Phases without room for a name are named in workers.csv.");
    }
    start = end;
  }
  return panel;
}

std::optional<Panel> cycles_panel(const CsvRow& /*run*/, std::span<const CsvRow> cycles) {
  const auto times = [&](std::string_view column, bool only_failed) {
    return points_of(cycles, "cycle", 1, [&](const CsvRow& row) {
      const bool counts = !only_failed || row.text("outcome") == name_of(CycleOutcome::concurrent_mode_failure);
      return counts ? sum_of(row, {column}, kNanosPerMillisecond) : std::nullopt;
    });
  };
  Panel panel{.x = {.label = "CMS cycle", .whole = true},
              .y = {"Time (ms)"},
              .curves = {{"predicted time until full", Mark::points, Pen::black, times("time_until_full_ns", false)}},
              .height = 50};
  add_bars(panel, "length", Fill::medium, times("duration_ns", false));
  add_bars(panel, "until a concurrent mode failure", Fill::strong, times("duration_ns", true));
  if (!panel.curves.front().points.empty()) {
    panel.caption.emplace_back("The symbols are the time that CMS expected to have when the cycle began.");
  }
  const double longest = peak_of(times("duration_ns", false));
  if (longest == 0) return std::nullopt;
  // With next to nothing promoted, the prediction is hours.
  if (peak_of(panel.curves.front().points) > 6 * longest) panel.y.max = 6 * longest;
  return panel;
}

}  // namespace gcsim
