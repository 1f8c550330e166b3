// Full collections over two axes, such as weight and headroom.

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "reports/figures/columns.h"
#include "reports/figures/layout.h"
#include "reports/figures/setting_grid.h"
#include "reports/figures/setting_names.h"
#include "reports/figures/sweep_panels.h"
#include "reports/readable.h"

namespace gcsim {
namespace {

constexpr std::size_t kMostRows = 40;
constexpr std::size_t kMostColumns = 101;
constexpr double kTallestPanel = 132;

// From the best to the worst. They are the indices of a panel's boxes.
enum class Verdict : std::uint8_t { none, some, sometimes_locked, locked, out_of_memory };

struct Tile {
  Verdict verdict = Verdict::none;
  std::optional<double> full_collections;

  auto operator<=>(const Tile&) const = default;
};

Tile tile_of(const SettingRuns& setting) {
  const std::optional<double> full = setting.mean("full_collections");
  if (setting.out_of_memory() > 0) return {Verdict::out_of_memory, full};
  if (setting.locked_in() == setting.runs.size()) return {Verdict::locked, full};
  if (setting.locked_in() > 0) return {Verdict::sometimes_locked, full};
  return {full > 0 ? Verdict::some : Verdict::none, full};
}

// The least dead data is left where the most is available.
std::string headroom_of(const SettingGrid::Row& row) {
  std::optional<double> most;
  for (const SettingGrid::Cell& cell : row) most = std::max(most, cell.setting->mean("final_old_available_bytes"));
  return most ? fmt::format(" ({})", readable_size(*most)) : "";
}

// Where there are more settings than tiles, neighbours share one, and it shows the worst of them.
Panel map_panel(const SettingGrid& grid, std::span<const SettingGrid::Row> rows,
                std::span<const std::string> row_axes) {
  const bool by_collector = row_axes.size() == 1 && row_axes.front() == "collector";
  const bool with_headroom = grid.is_by_weight() && !by_collector;
  Panel panel{
      .title = by_collector ? "" : fmt::format("by {}{}", axis_names(row_axes), with_headroom ? " (headroom)" : ""),
      .x = {short_axis_name(grid.column_axis)},
      .y = {},
      .boxes = {{"none", Fill::pale},
                {"some full collections", Fill::light},
                {"some runs lock in", Fill::medium},
                {"locked in", Fill::strong},
                {"out of memory", Fill::dark}}};
  const std::size_t rows_a_tile = (rows.size() + kMostRows - 1) / kMostRows;
  const std::size_t columns_a_tile = (grid.columns.size() + kMostColumns - 1) / kMostColumns;
  for (std::size_t i = 0; i < grid.columns.size(); i += columns_a_tile) panel.x.categories.push_back(grid.columns[i]);
  std::map<std::pair<std::size_t, std::size_t>, Tile> tiles;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (i % rows_a_tile == 0) {
      panel.y.categories.push_back(axis_values(first_run_of(rows[i]), row_axes) +
                                   (with_headroom ? headroom_of(rows[i]) : ""));
    }
    for (const auto& [column, setting] : rows[i]) {
      Tile& tile = tiles[{i / rows_a_tile, column / columns_a_tile}];
      tile = std::max(tile, tile_of(*setting));
    }
  }

  const auto row_count = static_cast<double>(panel.y.categories.size());
  panel.height = std::min(14 * row_count, kTallestPanel);
  double widest_name = 0;
  for (const std::string& name : panel.y.categories) widest_name = std::max(widest_name, text_width(name));
  const double tile_width = (kFigureWidth - 15 - widest_name) / static_cast<double>(panel.x.categories.size());
  const bool is_roomy = tile_width > 6 && panel.height / row_count >= kFontSize;
  for (const auto& [place, tile] : tiles) {
    const auto y = static_cast<double>(place.first);
    const auto x = static_cast<double>(place.second);
    Boxes& shade = panel.boxes[static_cast<std::size_t>(tile.verdict)];
    shade.outlined = is_roomy;
    // Small tiles are joined, which spares the file and leaves no seams.
    if (!is_roomy && !shade.boxes.empty() && shade.boxes.back().x.high == x - 0.5) {
      shade.boxes.back().x.high = x + 0.5;
    } else {
      shade.boxes.push_back({{x - 0.5, x + 0.5}, Extent{y - 0.5, y + 0.5}});
    }
    if (is_roomy && tile.full_collections) {
      const double count = *tile.full_collections;
      panel.labels.push_back({x, y, readable_number(count < 10 ? std::round(10 * count) / 10 : std::round(count)),
                              tile.verdict >= Verdict::locked});
    }
  }
  if (std::ranges::any_of(panel.labels, [&](const Label& label) { return text_width(label.text) + 1 > tile_width; })) {
    panel.labels.clear();
  }
  return panel;
}

}  // namespace

std::vector<Panel> map_panels(const StudyInfo& study, const CsvTable& runs) {
  if (study.axes.size() < 2) return {};
  const std::vector<SettingRuns> settings = settings_in(runs);
  const SettingGrid grid(study.axes, settings);
  const auto is_quiet = [](const SettingRuns& setting) { return tile_of(setting).verdict == Verdict::none; };
  if (!grid.is_crossed() || settings.size() < 2) return {};
  if (!grid.is_by_weight() && std::ranges::all_of(settings, is_quiet)) return {};
  std::vector<std::string> other_axes = grid.row_axes;
  if (std::erase(other_axes, "collector") == 0 || other_axes.empty())
    return {map_panel(grid, grid.rows, grid.row_axes)};

  std::map<CollectorKind, std::vector<SettingGrid::Row>> collectors;
  for (const SettingGrid::Row& row : grid.rows) collectors[collector_of(first_run_of(row))].push_back(row);
  std::vector<Panel> panels;
  for (const auto& [collector, rows] : collectors) {
    panels.push_back(map_panel(grid, rows, other_axes));
    panels.back().title = fmt::format("{}, {}", title_of(collector), panels.back().title);
  }
  return panels;
}

}  // namespace gcsim
