// The panels that show how long things took.

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "model/config/jdks/jdks.h"
#include "model/events/records.h"
#include "reports/figures/layout.h"
#include "reports/figures/points.h"
#include "reports/figures/run_panels.h"
#include "reports/figures/stacked_bars.h"
#include "reports/figures/thinning.h"
#include "reports/measures/pauses.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

using WorkerRows = std::span<const WorkerRow>;

template <class View, class... Columns>
double milliseconds(const View& row, Columns... columns) {
  return sum_of(row, kNanosPerMillisecond, columns...).value_or(0);
}

double phase_length(const WorkerRow& worker) {
  return milliseconds(worker, kWorkers.busy, kWorkers.stealing, kWorkers.idle);
}

// The rows of the collection or cycle whose phases take longest, among those that have several workers.
WorkerRows longest_parallel_work(WorkerRows workers) {
  WorkerRows longest;
  double most = 0;
  for (const WorkerRows owner : split_where_changes(workers, kWorkers.gc, kWorkers.cycle)) {
    double length = 0;
    for (const WorkerRow& row : owner) length += row.get(kWorkers.worker) == 1 ? phase_length(row) : 0;
    if (length > most) {
      most = length;
      longest = owner;
    }
  }
  return longest;
}

// Longest first, evenly spread on a logarithmic axis, and the powers of ten too, since runs.csv has some of those.
std::set<Duration, std::greater<>> windows_between(Duration shortest, Duration longest) {
  constexpr int kSteps = 80;
  const auto low = static_cast<double>(shortest.count());
  const auto high = static_cast<double>(longest.count());
  std::set<Duration, std::greater<>> windows{longest};
  for (int i = 0; i < kSteps; ++i) windows.emplace(std::llround(low * std::pow(high / low, 1.0 * i / kSteps)));
  for (Duration power{1}; power <= longest / 10; power *= 10) {
    if (10 * power > shortest) windows.insert(10 * power);
  }
  return windows;
}

}  // namespace

std::optional<Panel> pauses_panel(const RunRow& /*run*/, PauseRows pauses) {
  Panel panel{.x = time_axis(pauses, kPauses.start, kPauses.length),
              .y = {.label = "Pause (ms)", .logarithmic = true},
              .height = 56};
  const auto add = [&](PauseKind kind, std::string_view title, Pen pen) {
    std::vector<Point> points = points_of(pauses, kPauses.start, kNanosPerSecond, [&](const PauseRow& row) {
      return row[kPauses.kind] == kind ? sum_of(row, kNanosPerMillisecond, kPauses.length) : std::nullopt;
    });
    if (!points.empty()) panel.curves.push_back({std::string(title), Mark::points, pen, std::move(points)});
  };
  add(PauseKind::young, "young", Pen::black);
  add(PauseKind::full, "full", Pen::orange);
  add(PauseKind::initial_mark, "initial mark", Pen::green);
  add(PauseKind::remark, "remark", Pen::blue);
  add(PauseKind::mixed, "mixed", Pen::purple);
  add(PauseKind::cleanup, "cleanup", Pen::grey);
  if (std::ranges::none_of(panel.curves, [](const Curve& c) { return peak_of(c.points) > 0; })) return std::nullopt;
  return panel;
}

std::optional<Panel> utilization_panel(const RunRow& run, PauseRows pauses) {
  PauseTimeline timeline;
  Duration longest{};
  for (const PauseRow& row : pauses) {
    if (!row.has(kPauses.start)) return std::nullopt;
    timeline.add(row.get(kPauses.start), row.get(kPauses.length));
    longest = std::max(longest, row.get(kPauses.length));
  }
  const Duration end =
      std::max(run.get(kMeasures.elapsed), pauses.back().get(kPauses.start) + pauses.back().get(kPauses.length));
  // A real log may show only parts of the run.
  const Duration observed = std::min(run[kRuns.longest_observed].value_or(end), end);
  if (longest == Duration{} || observed < longest) return std::nullopt;

  // Both are 0 up to the longest pause.
  const Utilization utilization(timeline, end, observed);
  const auto in_milliseconds = [](Duration time) { return as_number(time) / kNanosPerMillisecond; };
  Curve minimum{"MMU", Mark::line, Pen::black};
  Curve bounded{"BMU", Mark::line, Pen::orange};
  WindowUtilization shares;
  for (const Duration window : windows_between(longest, observed)) {
    shares = utilization.in(window, shares.bounded.value_or(1));
    minimum.points.push_back({in_milliseconds(window), 100 * shares.minimum.value_or(NAN)});
    bounded.points.push_back({in_milliseconds(window), 100 * shares.bounded.value_or(NAN)});
  }
  for (Curve* const curve : {&minimum, &bounded}) {
    curve->points.push_back({in_milliseconds(longest) / 3, 0});
    std::ranges::reverse(curve->points);
  }
  return Panel{.x = {.label = "Window (ms)", .logarithmic = true},
               .y = {.label = "Program (%)", .max = 100},
               .curves = {bounded, minimum},
               .height = 50};
}

std::optional<Panel> references_panel(const RunRow& run, std::span<const ReferenceRow> references) {
  StackedBars kinds("Time in all collections and cycles (ms)", {{"1: soft policy", Fill::light},
                                                                {"2: live referents", Fill::medium},
                                                                {"3: clear or keep", Fill::dark},
                                                                {"4: phantoms", Fill::strong}});
  for (const ReferenceKind kind : kReferenceKinds) {
    std::array<double, 4> phases{};
    std::uint64_t entered = 0;
    double traced = 0;
    for (const ReferenceRow& row : references) {
      if (row[kReferences.kind] != kind) continue;
      phases[std::clamp<std::uint64_t>(row.get(kReferences.phase), 1, phases.size()) - 1] +=
          milliseconds(row, kReferences.duration);
      entered += row.get(kReferences.entered);
      traced += row.number_or_zero(kReferences.traced);
    }
    if (entered == 0) continue;
    kinds.add(fmt::format("{}{}", name_of(kind), traced > 0 ? ", " + readable_size(traced) + " traced" : ""), phases);
  }
  if (!kinds.has_length()) return std::nullopt;
  Panel panel = kinds.panel();
  const std::optional<unsigned> jdk = run[kRuns.jdk];
  if (jdk && nearest_jdk(*jdk).references.schedule != ReferenceSchedule::kind_by_kind) {
    panel.caption.emplace_back(
        "From JDK 11 on, phase 2 also clears soft and weak references, phase 3 only keeps alive what is to be "
        "finalized, and phantom references have phase 4 alone.");
  }
  return panel;
}

std::optional<Panel> workers_panel(const RunRow& /*run*/, WorkerRows workers) {
  const WorkerRows rows = longest_parallel_work(workers);
  if (rows.empty()) return std::nullopt;
  const bool is_cycle = rows.front().get(kWorkers.gc) == 0;
  const std::vector<WorkerRows> phases = split_where_changes(rows, kWorkers.phase, kWorkers.start);
  const std::size_t count = std::ranges::max(phases, {}, &WorkerRows::size).size();
  const std::size_t name_rows = 1 + count / 9;  // Left empty, for the phases' names.
  Panel panel{.title = fmt::format("{} {}", is_cycle ? "cycle" : "collection",
                                   rows.front().get(is_cycle ? kWorkers.cycle : kWorkers.gc)),
              .x = {.label = "Time in phases (ms)"},
              .y = {.label = "Worker", .categories = std::vector<std::string>(name_rows)},
              .boxes = {{"busy", Fill::medium}, {"stealing", Fill::dark}, {"idle", Fill::pale}},
              .height = std::min(static_cast<double>(name_rows + count) * kRowHeight, 90.0)};
  for (std::size_t worker = 0; worker < count; ++worker) panel.y.categories.push_back(fmt::to_string(worker));

  const std::array times{kWorkers.busy, kWorkers.stealing, kWorkers.idle};
  double total = 0;
  for (const WorkerRows phase : phases) total += phase_length(phase.front());
  double start = 0;
  for (const WorkerRows phase : phases) {
    for (std::size_t worker = 0; worker < phase.size(); ++worker) {
      double time = start;
      for (std::size_t i = 0; i < times.size(); ++i) {
        const double length = milliseconds(phase[worker], times[i]);
        if (length > 0) panel.boxes[i].boxes.push_back({{time, time + length}, bar_in_row(name_rows + worker)});
        time += length;
      }
    }
    const double end = start + phase_length(phase.front());
    const double width = (end - start) / total * 0.8 * kFigureWidth;
    const std::string_view name = phase.front().get(kWorkers.phase);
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

std::optional<Panel> cycles_panel(const RunRow& /*run*/, CycleRows cycles) {
  const auto times = [&](Column<CycleRecord, Duration> column, bool only_failed) {
    return points_of(cycles, kCycles.cycle, 1, [&](const CycleRow& row) {
      const bool counts = !only_failed || row[kCycles.outcome] == CycleOutcome::concurrent_mode_failure;
      return counts ? sum_of(row, kNanosPerMillisecond, column) : std::nullopt;
    });
  };
  Panel panel{
      .x = {.label = "Cycle", .whole = true},
      .y = {"Time (ms)"},
      .curves = {{"predicted time until full", Mark::points, Pen::black, times(kCycles.time_until_full, false)}},
      .height = 50};
  add_bars(panel, "length", Fill::medium, times(kCycles.duration, false));
  add_bars(panel, "until a concurrent mode failure", Fill::strong, times(kCycles.duration, true));
  if (!panel.curves.front().points.empty()) {
    panel.caption.emplace_back("The symbols are the time that CMS expected to have when the cycle began.");
  }
  const double longest = peak_of(times(kCycles.duration, false));
  if (longest == 0) return std::nullopt;
  // With next to nothing promoted, the prediction is hours.
  if (peak_of(panel.curves.front().points) > 6 * longest) panel.y.max = 6 * longest;
  return panel;
}

}  // namespace gcsim
