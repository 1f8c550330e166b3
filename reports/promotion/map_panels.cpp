#include "reports/promotion/map_panels.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "reports/figures/layout.h"
#include "reports/figures/setting_grid.h"
#include "reports/promotion/weight_cases.h"
#include "reports/tables/setting_names.h"
#include "reports/tables/table_names.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

constexpr std::size_t kMostMapRows = 60;
constexpr std::size_t kMostMapColumns = 101;
constexpr double kUsualHeight = 132;

// From the best to the worst. They are the indices of a panel's boxes.
enum class TileVerdict : std::uint8_t { none, some, sometimes_locked, locked, out_of_memory };

struct Tile {
  TileVerdict verdict = TileVerdict::none;
  std::optional<double> full_collections;

  auto operator<=>(const Tile&) const = default;
};

Tile tile_of(const SettingRuns& setting) {
  const std::optional<double> full = setting.shown(kMeasures.full_collections).mean;
  if (setting.out_of_memory() > 0) return {TileVerdict::out_of_memory, full};
  if (setting.locked_in() == setting.runs.size()) return {TileVerdict::locked, full};
  if (setting.locked_in() > 0) return {TileVerdict::sometimes_locked, full};
  return {full > 0 ? TileVerdict::some : TileVerdict::none, full};
}

// The least dead data is left where the most is available.
std::string headroom_of(const SettingGrid::Row& row) {
  std::optional<double> most;
  for (const SettingGrid::Cell& cell : row) most = std::max(most, cell.setting->mean(kRuns.final_old_available));
  return most ? fmt::format(" ({})", readable_size(*most)) : "";
}

// How many neighbours share a tile, along a side that has room for `most`.
std::size_t sharing(std::size_t count, std::size_t most) { return (count + most - 1) / most; }

using Rows = std::span<const SettingGrid::Row>;

// Without its tiles. It is as tall as it takes to name every row.
Panel frame_of(const SettingGrid& grid, Rows rows, std::span<const std::string> row_axes) {
  const RunRow& run = first_run_of(rows.front());
  const std::size_t rows_a_tile = sharing(rows.size(), kMostMapRows);
  const std::size_t columns_a_tile = sharing(grid.columns.size(), kMostMapColumns);
  const bool by_collector = row_axes.size() == 1 && row_axes.front() == collector_axis();
  const bool with_headroom = is_weight_axis(grid.column_axis) && !by_collector && rows_a_tile == 1;
  Panel panel{.title = by_collector ? ""
                                    : fmt::format("by {}{}", axis_names(run, row_axes),
                                                  with_headroom ? " (and room left in the old generation)" : ""),
              .x = {short_axis_name(run, grid.column_axis)},
              .y = {},
              .boxes = {{"none", Fill::pale},
                        {"some full collections", Fill::light},
                        {"some runs lock in", Fill::amber},
                        {"locked in", Fill::strong},
                        {"out of memory", Fill::dark}}};
  for (std::size_t i = 0; i < grid.columns.size(); i += columns_a_tile) panel.x.categories.push_back(grid.columns[i]);
  for (std::size_t i = 0; i < rows.size(); i += rows_a_tile) {
    panel.y.categories.push_back(axis_values(first_run_of(rows[i]), row_axes) +
                                 (with_headroom ? headroom_of(rows[i]) : ""));
  }
  const auto row_count = static_cast<double>(panel.y.categories.size());
  panel.height = row_count * std::clamp(kUsualHeight / row_count, kFontSize + 1, 14.0);
  if (with_headroom) {
    panel.caption.emplace_back(
        "In brackets is the headroom: the room that the old generation has left at the end, at the row's best weight.");
  }
  if (rows_a_tile * columns_a_tile > 1) {
    panel.notes.push_back(fmt::format("A tile shows the worst of {} settings, of which the first is named.",
                                      rows_a_tile * columns_a_tile));
  }
  return panel;
}

std::string number_on(const Tile& tile) {
  if (!tile.full_collections) return "-";
  const double count = *tile.full_collections;
  return count < 10 ? fmt::format("{:.2g}", count) : fmt::format("{:.0f}", count);
}

void add_tiles(Panel& panel, const SettingGrid& grid, Rows rows, double tile_width) {
  std::map<std::pair<std::size_t, std::size_t>, Tile> tiles;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (const auto& [column, setting] : rows[i]) {
      Tile& tile =
          tiles[{i / sharing(rows.size(), kMostMapRows), column / sharing(grid.columns.size(), kMostMapColumns)}];
      tile = std::max(tile, tile_of(*setting));
    }
  }
  const bool is_roomy = tile_width > 6;
  for (const auto& [place, tile] : tiles) {
    const auto y = static_cast<double>(place.first);
    const auto x = static_cast<double>(place.second);
    const Box box{{x - 0.5, x + 0.5}, Extent{y - 0.5, y + 0.5}};
    Boxes& shade = panel.boxes[static_cast<std::size_t>(tile.verdict)];
    shade.outlined = is_roomy;
    // Small neighbours in a row are joined, which spares the file and leaves no seams.
    if (!is_roomy && !shade.boxes.empty() && shade.boxes.back().y == box.y && shade.boxes.back().x.high == box.x.low) {
      shade.boxes.back().x.high = box.x.high;
    } else {
      shade.boxes.push_back(box);
    }
    panel.labels.push_back({x, y, number_on(tile), tile.verdict >= TileVerdict::locked});
  }
}

// All tiles have their numbers, or none.
void keep_numbers_if_they_fit(std::span<Panel> panels, double tile_width) {
  const auto fits = [&](const Label& label) { return text_width(label.text) + 1 <= tile_width; };
  const bool all_fit = std::ranges::all_of(panels, [&](const Panel& p) { return std::ranges::all_of(p.labels, fits); });
  for (Panel& panel : panels) {
    if (all_fit) {
      panel.caption.emplace(panel.caption.begin(),
                            "Numbers are full collections, or their mean over the runs that completed.");
    } else {
      panel.labels.clear();
      panel.notes.push_back(fmt::format("The tiles are too narrow for their counts, which {} has.", kRunsFile));
    }
  }
}

}  // namespace

int rank_weights_first(std::string_view axis) { return axis == kWeightAxis ? 2 : is_weight_axis(axis) ? 1 : 0; }

std::vector<Panel> map_panels(const StudyInfo& study, RunRows runs) {
  const std::vector<SettingRuns> settings = settings_in(runs);
  if (study.axes.size() < 2 || settings.size() < 2) return {};
  const SettingGrid grid(study.axes, settings, rank_weights_first);
  const auto is_quiet = [](const SettingRuns& setting) { return tile_of(setting).verdict == TileVerdict::none; };
  if (!grid.is_crossed() || (!is_weight_axis(grid.column_axis) && std::ranges::all_of(settings, is_quiet))) return {};

  std::vector<std::string> row_axes = grid.row_axes;
  const bool has_panel_per_collector = row_axes.size() > 1 && std::erase(row_axes, collector_axis()) > 0;
  std::map<std::optional<CollectorKind>, std::vector<SettingGrid::Row>> parts;
  for (const SettingGrid::Row& row : grid.rows) {
    parts[has_panel_per_collector ? std::optional{first_run_of(row).collector()} : std::nullopt].push_back(row);
  }
  Figure map;
  for (const auto& [collector, rows] : parts) {
    Panel& panel = map.panels.emplace_back(frame_of(grid, rows, row_axes));
    if (collector) panel.title = fmt::format("{}, {}", (*collector)->title, panel.title);
  }
  const FigureLayout layout = lay_out(map);
  const double tile_width = (layout.right - layout.left) / static_cast<double>(map.panels.front().x.categories.size());
  for (auto panel = map.panels.begin(); const auto& [collector, rows] : parts)
    add_tiles(*panel++, grid, rows, tile_width);
  keep_numbers_if_they_fit(map.panels, tile_width);
  return std::move(map.panels);
}

}  // namespace gcsim
