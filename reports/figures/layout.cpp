#include "reports/figures/layout.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>

namespace gcsim {
namespace {

constexpr double kWidestRowName = 120;
constexpr double kWidestColumnName = 64;
constexpr double kRightMargin = 11;
constexpr double kInfinity = std::numeric_limits<double>::infinity();

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }

Extent hull(Extent a, Extent b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }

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
  for (std::size_t i = 0; i < axis.categories.size(); i += stride) {
    scale.categories.push_back({static_cast<double>(i), shortened(axis.categories[i], widest)});
  }
  return scale;
}

Scale y_scale(const Figure& figure, const Panel& panel) {
  if (!panel.y.categories.empty()) return category_scale(panel.y, panel.height, kFontSize, kWidestRowName);
  return numeric_scale(figure, panel, false, std::max(2.0, panel.height / 12));
}

Scale x_scale(const Figure& figure, const Panel& panel, double length) {
  if (panel.x.categories.empty()) {
    const double widest = widest_tick(numeric_scale(figure, panel, true, 5), panel.x.logarithmic);
    return numeric_scale(figure, panel, true, length / std::max(26.0, widest + 10));
  }
  double room = 0;
  for (const std::string& name : panel.x.categories) room = std::max(room, text_width(name) + 4);
  // A reader can guess the numbers that are left out, but not the words.
  const bool slanted = room > 30 && room * static_cast<double>(panel.x.categories.size()) > length;
  Scale scale = category_scale(panel.x, length, slanted ? kLineHeight : room, kWidestColumnName);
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

// Fills rows from the left, and returns their height.
double place_key(const Figure& figure, std::vector<KeyEntry>& key) {
  constexpr double kMargin = 4;
  double left = kMargin;
  double rows = 0;
  const auto add = [&](std::string_view title, const Curve* curve, const Boxes* boxes) {
    std::string text = shortened(title, kFigureWidth - kKeySampleWidth - 2 * kMargin);
    if (text.empty() || std::ranges::count(key, text, &KeyEntry::title) > 0) return;
    const double width = kKeySampleWidth + text_width(text);
    if (rows == 0 || left + width > kFigureWidth) {
      ++rows;
      left = kMargin;
    }
    key.push_back({std::move(text), curve, boxes, left, rows * kLineHeight - 2.5});
    left += width + 2 * kMargin;
  };
  for (const Curve* curve : across_panels(figure, &Panel::curves)) {
    if (!curve->points.empty()) add(curve->title, curve, nullptr);
  }
  for (const Boxes* boxes : across_panels(figure, &Panel::boxes)) {
    if (!boxes->boxes.empty()) add(boxes->title, nullptr, boxes);
  }
  return rows * kLineHeight;
}

}  // namespace

double text_width(std::string_view text) {
  constexpr std::string_view kNarrow = " .,:;'()fijlrtI-/";
  double ems = 0;
  for (const char c : text) {
    const bool is_wide = (c >= 'A' && c <= 'Z') || c == 'm' || c == 'w' || c == '%';
    ems += kNarrow.find(c) != std::string_view::npos ? 0.3 : is_wide ? 0.78 : continues_character(c) ? 0.2 : 0.56;
  }
  return ems * kFontSize;
}

std::string shortened(std::string_view text, double width) {
  if (text_width(text) <= width) return std::string(text);
  for (auto kept = std::min(text.size() / 2, static_cast<std::size_t>(width));; --kept) {
    std::size_t head = kept;
    std::size_t tail = text.size() - kept;
    while (head > 0 && continues_character(text[head])) --head;
    while (tail < text.size() && continues_character(text[tail])) ++tail;
    std::string result = fmt::format("{}...{}", text.substr(0, head), text.substr(tail));
    if (kept == 0 || text_width(result) <= width) return result;
  }
}

FigureLayout lay_out(const Figure& figure) {
  FigureLayout layout{.right = kFigureWidth - kRightMargin};
  for (const Panel& panel : figure.panels) {
    layout.panels.push_back({.y = y_scale(figure, panel)});
    const double label = panel.y.label.empty() ? 0 : kLineHeight + 2;
    layout.left = std::max(layout.left, label + widest_tick(layout.panels.back().y, panel.y.logarithmic) + 6);
  }
  double depth = place_key(figure, layout.key) + 3;
  for (std::size_t i = 0; i < figure.panels.size(); ++i) {
    const Panel& panel = figure.panels[i];
    PanelLayout& place = layout.panels[i];
    place.x = x_scale(figure, panel, layout.right - layout.left);
    place.names_x = i + 1 == figure.panels.size() || figure.panels[i + 1].x.label != panel.x.label;
    place.top = depth + (panel.title.empty() ? 4 : kLineHeight + 4);
    place.bottom = place.top + panel.height;
    depth = place.bottom + 4;
    if (!place.names_x) continue;
    depth += place.x.slanted ? widest_tick(place.x, false) * 0.9 + 4 : kLineHeight;
    place.x_label_middle = depth + 5;
    depth += kLineHeight + 1;
  }
  layout.height = std::ceil(depth + 1);
  return layout;
}

}  // namespace gcsim
