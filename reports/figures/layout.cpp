#include "reports/figures/layout.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>

namespace gcsim {
namespace {

constexpr double kWidestRowName = 120;
constexpr double kWidestColumnName = 64;
constexpr double kRightMargin = 9;
constexpr double kInfinity = std::numeric_limits<double>::infinity();

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }

// The least and the greatest value of all the panels that share this axis.
Interval extent_of(const Figure& figure, Axis Panel::*which, const Axis& axis) {
  Interval extent{kInfinity, -kInfinity};
  const auto include = [&](Interval values) {
    extent = {std::min(extent.low, values.low), std::max(extent.high, values.high)};
  };
  const bool is_x = which == &Panel::x;
  for (const Panel& panel : figure.panels) {
    if ((panel.*which).label != axis.label) continue;
    for (const Curve& curve : panel.curves) {
      for (const Point& point : curve.points) {
        const double value = is_x ? point.x : point.y;
        include({value, is_x || !point.error ? value : point.error->high});
      }
    }
    for (const Boxes& boxes : panel.boxes) {
      for (const Box& box : boxes.boxes) {
        if (const std::optional<Interval> side = is_x ? box.x : box.y) include(*side);
      }
    }
  }
  return extent.low <= extent.high ? extent : Interval{1, 1};
}

// The least of 1, 2, 5, 10, 20 and so on that is no less than `least`.
double round_step(double least) {
  const double decade = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * decade >= least) return factor * decade;
  }
  return 10 * decade;
}

Scale numeric_scale(const Axis& axis, Interval extent, double most_steps, double spare_share) {
  if (axis.logarithmic) {
    const double low = axis.min.value_or(std::pow(10, std::floor(std::log10(extent.low / 1.1))));
    const double high = std::max(axis.max.value_or(std::pow(10, std::ceil(std::log10(extent.high * 1.1)))), low * 10);
    return {{low, high}, std::pow(10, std::ceil(std::log10(high / low) / (most_steps + 1)))};
  }
  const double low = axis.min.value_or(std::min(extent.low, 0.0));
  double high = axis.max.value_or(extent.high + spare_share * (extent.high - low));
  if (high <= low) high = low + 1;
  return {{low, high}, std::max(round_step((high - low) / most_steps), axis.whole ? 1.0 : 0.0)};
}

double widest_tick(const Scale& scale, bool logarithmic) {
  const auto width_of = [](double value) { return text_width(fmt::format("{:.9g}", value)); };
  double widest = 0;
  for (const Tick& tick : scale.categories) widest = std::max(widest, text_width(tick.text));
  if (!scale.categories.empty()) return widest;
  if (logarithmic) return std::max(width_of(scale.range.low), width_of(scale.range.high));
  const double last = std::floor(scale.range.high / scale.step) * scale.step;
  return std::max(width_of(last), width_of(last - scale.step));
}

// Names every category, or every second or third, so that each name has `room` along an axis of this `length`.
Scale category_scale(const Axis& axis, double length, double room, double widest) {
  const auto count = static_cast<double>(axis.categories.size());
  Scale scale{{-0.5, count - 0.5}};
  const auto stride = static_cast<std::size_t>(std::ceil(room * count / length));
  for (std::size_t i = 0; i < axis.categories.size(); i += stride) {
    scale.categories.push_back({static_cast<double>(i), shortened(axis.categories[i], widest)});
  }
  return scale;
}

Scale y_scale(const Figure& figure, const Panel& panel) {
  if (!panel.y.categories.empty()) return category_scale(panel.y, panel.height, kFontSize, kWidestRowName);
  return numeric_scale(panel.y, extent_of(figure, &Panel::y, panel.y), std::max(2.0, panel.height / 14), 0.06);
}

Scale x_scale(const Figure& figure, const Panel& panel, double length) {
  if (panel.x.categories.empty()) {
    return numeric_scale(panel.x, extent_of(figure, &Panel::x, panel.x), length / 30, 0.015);
  }
  double room = 0;
  for (const std::string& name : panel.x.categories) room = std::max(room, text_width(name) + 4);
  // A reader can guess the numbers that are left out, but not the words.
  const bool slanted = room > 30 && room * static_cast<double>(panel.x.categories.size()) > length;
  Scale scale = category_scale(panel.x, length, slanted ? kLineHeight : room, kWidestColumnName);
  scale.slanted = slanted;
  return scale;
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
    key.push_back({std::move(text), curve, boxes, left, rows * kLineHeight - 3});
    left += width + 2 * kMargin;
  };
  for (const Panel& panel : figure.panels) {
    for (const Curve& curve : panel.curves) add(curve.title, &curve, nullptr);
  }
  for (const Panel& panel : figure.panels) {
    for (const Boxes& boxes : panel.boxes) add(boxes.title, nullptr, &boxes);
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

Layout lay_out(const Figure& figure) {
  Layout layout{.right = kFigureWidth - kRightMargin};
  for (const Panel& panel : figure.panels) {
    layout.panels.push_back({.y = y_scale(figure, panel)});
    const double label = panel.y.label.empty() ? 0 : kLineHeight + 2;
    layout.left = std::max(layout.left, label + widest_tick(layout.panels.back().y, panel.y.logarithmic) + 6);
  }
  double depth = place_key(figure, layout.key) + 2;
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
