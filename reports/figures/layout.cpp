#include "reports/figures/layout.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "reports/figures/foot_notes.h"

namespace gcsim {
namespace {

constexpr double kWidestRowName = 120;
constexpr double kWidestColumnName = 64;
constexpr double kRightMargin = 11;
constexpr double kInfinity = std::numeric_limits<double>::infinity();

// The least and the greatest value along one axis. With no values, `low` is above `high`.
Extent extent_of(const Panel& panel, bool is_x) {
  Extent extent{kInfinity, -kInfinity};
  for (const Curve& curve : panel.curves) {
    for (const Point& point : curve.points) {
      const double value = is_x ? point.x : point.y;
      extent = hull(extent, {value, is_x || !point.error ? value : point.error->high});
    }
  }
  for (const Boxes& boxes : panel.boxes) {
    for (const Box& box : boxes.boxes) extent = hull(extent, is_x ? box.x : box.y.value_or(extent));
  }
  return extent;
}

// What one panel asks for. Symbols at the ends need a little room.
Extent range_of(const Panel& panel, bool is_x) {
  const PlotAxis& axis = is_x ? panel.x : panel.y;
  const Extent extent = extent_of(panel, is_x);
  if (extent.low > extent.high) return {axis.min.value_or(kInfinity), axis.max.value_or(-kInfinity)};
  if (axis.logarithmic) {
    const double low = is_x ? extent.low : std::pow(10, std::floor(std::log10(extent.low / 1.3)));
    return {axis.min.value_or(low), axis.max.value_or(extent.high * (is_x ? 1.05 : 1.5))};
  }
  const double low = axis.min.value_or(std::min(extent.low, 0.0));
  return {low, axis.max.value_or(extent.high + (is_x ? 0.015 : 0.06) * (extent.high - low))};
}

// The least of 1, 2, 5, 10, 20 and so on that is no less than `least`.
double round_step(double least) {
  const double decade = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * decade >= least) return factor * decade;
  }
  return 10 * decade;
}

Scale numeric_scale(const Figure& figure, const Panel& panel, bool is_x, double most_steps) {
  const PlotAxis& axis = is_x ? panel.x : panel.y;
  Extent range = range_of(panel, is_x);
  for (const Panel& other : figure.panels) {
    if ((is_x ? other.x : other.y).label == axis.label) range = hull(range, range_of(other, is_x));
  }
  if (range.low == kInfinity) range.low = axis.logarithmic ? 1 : 0;
  if (axis.logarithmic) {
    range.high = std::max(range.high, range.low * 10);
    return {range, std::pow(10, std::ceil(std::log10(range.high / range.low) / most_steps))};
  }
  if (range.high <= range.low) range.high = range.low + 1;
  return {range, std::max(round_step((range.high - range.low) / most_steps), axis.whole ? 1.0 : 0.0)};
}

double widest_tick(const Scale& scale, bool logarithmic) {
  const auto width_of = [](double value) { return text_width(fmt::format("{:.9g}", value)); };
  double widest = 0;
  for (const Tick& tick : scale.categories) widest = std::max(widest, text_width(tick.text));
  if (!scale.categories.empty()) return widest;
  if (logarithmic)
    return std::max(width_of(scale.range.low), width_of(std::pow(10, std::floor(std::log10(scale.range.high)))));
  const double last = std::floor(scale.range.high / scale.step) * scale.step;
  return std::max(width_of(last), width_of(last - scale.step));
}

// Names every category, or every second or third, so that each name has `room` along an axis of this `length`.
Scale category_scale(const PlotAxis& axis, double length, double room, double widest) {
  const auto count = static_cast<double>(axis.categories.size());
  Scale scale{{-0.5, count - 0.5}};
  const double least_stride = std::ceil(room * count / length);
  const auto stride = static_cast<std::size_t>(least_stride > 3 ? round_step(least_stride) : least_stride);
  const std::vector<std::string> names = shortened_apart(axis.categories, widest);
  for (std::size_t i = 0; i < names.size(); i += stride) scale.categories.push_back({static_cast<double>(i), names[i]});
  return scale;
}

Scale y_scale(const Figure& figure, const Panel& panel) {
  if (!panel.y.categories.empty()) return category_scale(panel.y, panel.height, kFontSize, kWidestRowName);
  return numeric_scale(figure, panel, false, std::max(2.0, panel.height / 12));
}

// All of them or none.
std::vector<Tick> ticks_that_fit(std::span<const double> places, double points_a_unit) {
  std::vector<Tick> ticks;
  for (const double place : places) {
    Tick tick{place, fmt::format("{:.9g}", place)};
    if (!ticks.empty() && (place - ticks.back().place) * points_a_unit < text_width(tick.text) + 4) return {};
    ticks.push_back(std::move(tick));
  }
  return ticks;
}

Scale x_scale(const Figure& figure, const Panel& panel, double length) {
  if (panel.x.categories.empty()) {
    const double widest = widest_tick(numeric_scale(figure, panel, true, 5), panel.x.logarithmic);
    Scale scale = numeric_scale(figure, panel, true, length / std::max(26.0, widest + 10));
    scale.categories = ticks_that_fit(panel.x.ticks, length / (scale.range.high - scale.range.low));
    return scale;
  }
  double room = 0;
  for (const std::string& name : panel.x.categories) room = std::max(room, text_width(name) + 4);
  // Slanted names need less room. Short ones stay upright if some would be left out all the same.
  const auto count = static_cast<double>(panel.x.categories.size());
  const bool slanted = room * count > length && (room > 30 || kLineHeight * count <= length);
  Scale scale =
      category_scale(panel.x, length, slanted ? kLineHeight : room, std::max(kWidestColumnName, slanted ? 0 : room));
  scale.slanted = slanted;
  return scale;
}

// Every panel's first, then every panel's second, so that the key's order does not depend on which are empty.
template <class Series>
std::vector<const Series*> across_panels(const Figure& figure, std::vector<Series> Panel::*list) {
  std::vector<const Series*> all;
  for (std::size_t i = 0;; ++i) {
    const std::size_t before = all.size();
    for (const Panel& panel : figure.panels) {
      if (i < (panel.*list).size()) all.push_back(&(panel.*list)[i]);
    }
    if (all.size() == before) return all;
  }
}

// An entry for each title that something is drawn under.
std::vector<KeyEntry> key_of(const Figure& figure) {
  std::vector<KeyEntry> key;
  const auto add = [&](const KeyEntry& entry) {
    if (!entry.title.empty() && std::ranges::count(key, entry.title, &KeyEntry::title) == 0) key.push_back(entry);
  };
  for (const Curve* curve : across_panels(figure, &Panel::curves)) {
    if (!curve->points.empty()) add({.title = curve->title, .curve = curve});
  }
  for (const Boxes* boxes : across_panels(figure, &Panel::boxes)) {
    if (!boxes->boxes.empty()) add({.title = boxes->title, .boxes = boxes});
  }
  return key;
}

// Fills rows from the left, and returns their height.
double place_key(std::vector<KeyEntry>& key) {
  constexpr double kMargin = 4;
  std::vector<std::string> titles(key.size());
  std::ranges::transform(key, titles.begin(), &KeyEntry::title);
  titles = shortened_apart(titles, kFigureWidth - kKeySampleWidth - 2 * kMargin);
  double left = kMargin;
  double rows = 0;
  for (std::size_t i = 0; i < key.size(); ++i) {
    const double width = kKeySampleWidth + text_width(titles[i]);
    if (rows == 0 || left + width > kFigureWidth) {
      ++rows;
      left = kMargin;
    }
    key[i] = {titles[i], key[i].curve, key[i].boxes, left, rows * kLineHeight - 2.5};
    left += width + 2 * kMargin;
  }
  return rows * kLineHeight;
}

// It begins where the panel does, if there is room.
void place_title(std::string_view title, double panel_left, PanelLayout& place) {
  constexpr double kBoldness = 1.08;
  constexpr double kRoom = (kFigureWidth - 4) / kBoldness;
  place.title_lines = lines_of(title, kRoom, 3);
  double widest = 0;
  for (const std::string& line : place.title_lines) widest = std::max(widest, text_width(line));
  place.title_left = std::clamp((kRoom - widest) * kBoldness, 2.0, std::max(panel_left, 2.0));
}

}  // namespace

FigureLayout lay_out(const Figure& figure) {
  FigureLayout layout{.right = kFigureWidth - kRightMargin, .key = key_of(figure)};
  for (const Panel& panel : figure.panels) {
    layout.panels.push_back({.y = y_scale(figure, panel)});
    const double label = panel.y.label.empty() ? 0 : kLineHeight + 2;
    layout.left = std::max(layout.left, label + widest_tick(layout.panels.back().y, panel.y.logarithmic) + 6);
  }
  double depth = place_key(layout.key) + 3;
  for (std::size_t i = 0; i < figure.panels.size(); ++i) {
    const Panel& panel = figure.panels[i];
    PanelLayout& place = layout.panels[i];
    place.x = x_scale(figure, panel, layout.right - layout.left);
    place.names_x = i + 1 == figure.panels.size() || figure.panels[i + 1].x.label != panel.x.label;
    place_title(panel.title, layout.left, place);
    place.top = depth + static_cast<double>(place.title_lines.size()) * kLineHeight + 4;
    place.bottom = place.top + panel.height;
    depth = place.bottom + 4;
    if (!place.names_x) continue;
    depth += place.x.slanted ? widest_tick(place.x, false) * 0.9 + 4 : kLineHeight;
    place.x_label_middle = depth + 5;
    depth += kLineHeight + 1;
  }
  layout.note_lines = lines_of(foot_notes(figure, layout.panels), (kFigureWidth - 6) * kFontSize / kNoteFontSize, 20);
  layout.notes_top = depth + 2;
  layout.height = std::ceil(layout.notes_top + static_cast<double>(layout.note_lines.size()) * kNoteLineHeight);
  return layout;
}

}  // namespace gcsim
