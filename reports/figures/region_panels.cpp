// The panels of a collector of regions.

#include <algorithm>
#include <array>
#include <utility>

#include "model/collectors/g1/g1_rules.h"
#include "reports/figures/points.h"
#include "reports/figures/run_panels.h"
#include "reports/figures/thinning.h"

namespace gcsim {
namespace {

// From the bottom of the stack.
struct Layer {
  std::string_view title;
  Fill fill;
  Column<CollectionRecord, std::uint64_t> regions;
};

std::array<Layer, 4> layers() {
  return {{{"old", Fill::medium, kCollections.old_regions.before},
           {"humongous", Fill::dark, kCollections.humongous_regions.before},
           {"survivor", Fill::strong, kCollections.survivor_regions.before},
           {"eden", Fill::pale, kCollections.eden_regions.before}}};
}

double regions_in_use(const CollectionRow& row) {
  double sum = 0;
  for (const Layer& layer : layers()) sum += row.number_or_zero(layer.regions);
  return sum;
}

void add_stack(Panel& panel, const CollectionRow& row, Extent time) {
  double top = 0;
  for (auto boxes = panel.boxes.begin(); const Layer& layer : layers()) {
    const double count = row.number_or_zero(layer.regions);
    if (count > 0) boxes->boxes.push_back({time, Extent{top, top + count}});
    top += count;
    ++boxes;
  }
}

std::optional<double> seconds_at_end(const CollectionRow& row) {
  return row.has(kCollections.start) ? sum_of(row, kNanosPerSecond, kCollections.start, kCollections.pause)
                                     : std::nullopt;
}

// In whole regions, as the threshold is tested, if the table tells those.
std::optional<double> old_megabytes(const CollectionRow& row) {
  const std::optional<double> size = megabytes(row, kCollections.region_size);
  const std::optional<double> regions =
      sum_of(row, 1, kCollections.old_regions.after, kCollections.humongous_regions.after);
  return size && regions ? *size * *regions : megabytes(row, kCollections.old_after);
}

}  // namespace

std::optional<Panel> regions_panel(const RunRow& /*run*/, CollectionRows collections) {
  Panel panel{.x = time_axis(collections, kCollections.start, kCollections.pause), .y = {"Regions"}, .height = 60};
  for (const Layer& layer : layers()) panel.boxes.push_back({std::string(layer.title), layer.fill});
  Curve committed{"committed", Mark::steps, Pen::blue};
  double from = panel.x.min.value_or(0);
  const double slice = (seconds_at_end(collections.back()).value_or(0) - from) / kSlices;
  const CollectionRow* fullest = nullptr;
  for (const CollectionRow& row : collections) {
    const std::optional<double> end = seconds_at_end(row);
    if (!end || !row.has(kCollections.eden_regions.before)) continue;
    if (const double size = row.number_or_zero(kCollections.region_size);
        size > 0 && row.has(kCollections.heap_capacity))
      committed.points.push_back({*end, row.number_or_zero(kCollections.heap_capacity) / size});
    if (fullest != nullptr) panel.notes = {std::string(kThinnedNote)};
    if (fullest == nullptr || regions_in_use(row) > regions_in_use(*fullest)) fullest = &row;
    if (collections.size() > kSlices && *end - from < slice && &row != &collections.back()) continue;
    add_stack(panel, *std::exchange(fullest, nullptr), {from, *end});
    from = *end;
  }
  if (std::ranges::all_of(panel.boxes, [](const Boxes& each) { return each.boxes.empty(); })) return std::nullopt;
  panel.curves.push_back(std::move(committed));
  return panel;
}

std::optional<Panel> predictions_panel(const RunRow& /*run*/, CollectionRows collections) {
  const auto milliseconds_of = [&](Column<CollectionRecord, Duration> column, std::optional<CollectionKind> kind) {
    return points_of(collections, kCollections.gc, 1, [&](const CollectionRow& row) {
      return !kind || row[kCollections.kind] == *kind ? sum_of(row, kNanosPerMillisecond, column) : std::nullopt;
    });
  };
  const Curve predicted{"predicted", Mark::points, Pen::black, milliseconds_of(kCollections.predicted_pause, {})};
  if (predicted.points.empty()) return std::nullopt;
  Panel panel{.x = collection_axis(), .y = {"Pause (ms)"}, .curves = {predicted}, .height = 56};
  const std::vector<Point> young = milliseconds_of(kCollections.pause, CollectionKind::young);
  const std::vector<Point> mixed = milliseconds_of(kCollections.pause, CollectionKind::mixed);
  add_bars(panel, "young pause", Fill::light, young);
  add_bars(panel, "mixed pause", Fill::strong, mixed);

  // The first predictions come from seeds and may be far off, and so may the goal. Either would flatten the rest.
  const double ceiling = 3 * std::max(peak_of(young), peak_of(mixed));
  if (ceiling > 0 && peak_of(predicted.points) > ceiling) panel.y.max = ceiling;
  std::optional<std::uint64_t> goal;
  for (const CollectionRow& row : collections)
    goal = std::max(goal, row.get(kCollections.young_length.operands)[operand::kPauseGoal]);
  if (!goal) return panel;
  if (const double level = as_number(*goal) / kNanosPerMillisecond; level <= ceiling) {
    panel.curves.push_back(
        {"goal", Mark::line, Pen::green, {{predicted.points.front().x, level}, {predicted.points.back().x, level}}});
  } else {
    panel.title = "goal " + readable_time(as_number(*goal));
  }
  return panel;
}

std::optional<Panel> marking_threshold_panel(const RunRow& /*run*/, CollectionRows collections) {
  Curve threshold{"threshold", Mark::steps, Pen::blue};
  Curve occupancy{"old and humongous", Mark::line, Pen::orange};
  Curve starts{"a cycle starts", Mark::points, Pen::black};
  for (const CollectionRow& row : collections) {
    const std::optional<double> end = seconds_at_end(row);
    if (!end || !row.has(kCollections.region_size)) continue;
    if (const auto size = megabytes(row, kCollections.marking_threshold)) threshold.points.push_back({*end, *size});
    const std::optional<double> old = old_megabytes(row);
    if (!old) continue;
    occupancy.points.push_back({*end, *old});
    if (row[kCollections.step] == CycleStep::concurrent_start) starts.points.push_back({*end, *old});
  }
  if (threshold.points.empty()) return std::nullopt;
  return Panel{.x = time_axis(collections, kCollections.start, kCollections.pause),
               .y = {"MB"},
               .curves = {upper_edge(occupancy), threshold, starts},
               .height = 56};
}

}  // namespace gcsim
