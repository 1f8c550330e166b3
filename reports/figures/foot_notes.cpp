#include "reports/figures/foot_notes.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "reports/text/to_number.h"

namespace gcsim {
namespace {

// A reader can count those that have no name. Blank names are no more than room.
bool counts_up(std::span<const std::string> names) {
  std::optional<std::uint64_t> last;
  for (const std::string& name : names) {
    if (name.empty()) continue;
    const std::optional<std::uint64_t> number = to_number<std::uint64_t>(name);
    if (!number || (last && *number != *last + 1)) return false;
    last = number;
  }
  return true;
}

void note_unnamed(const PlotAxis& axis, const Scale& scale, std::string_view places, std::vector<std::string>& notes) {
  if (scale.categories.size() == axis.categories.size() || counts_up(axis.categories)) return;
  notes.push_back(
      fmt::format("There is room to name {} of the {} {}.", scale.categories.size(), axis.categories.size(), places));
}

void note_overshoot(const Panel& panel, const Scale& y, std::vector<std::string>& notes) {
  for (const Curve& curve : panel.curves) {
    if (curve.title.empty()) continue;
    if (std::ranges::none_of(curve.points, [&](const Point& point) { return point.y > y.range.high; })) continue;
    notes.push_back(fmt::format("Some values of \"{}\" are off the top.", curve.title));
  }
}

}  // namespace

std::string foot_notes(const Figure& figure, std::span<const PanelLayout> places) {
  std::vector<std::string> notes;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const Panel& panel = figure.panels[i];
    notes.insert(notes.end(), panel.notes.begin(), panel.notes.end());
    note_unnamed(panel.x, places[i].x, "columns", notes);
    note_unnamed(panel.y, places[i].y, "rows", notes);
    note_overshoot(panel, places[i].y, notes);
  }
  notes.insert(notes.end(), figure.notes.begin(), figure.notes.end());
  return joined_once(notes);
}

std::string joined_once(std::span<const std::string> sentences) {
  std::set<std::string_view> seen{""};
  std::string text;
  for (const std::string& sentence : sentences) {
    if (seen.insert(sentence).second) text += (text.empty() ? "" : " ") + sentence;
  }
  return text;
}

}  // namespace gcsim
