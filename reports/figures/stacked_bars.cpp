#include "reports/figures/stacked_bars.h"

#include <algorithm>
#include <utility>

namespace gcsim {

StackedBars::StackedBars(std::string x_label, std::vector<Boxes> parts)
    : panel_{.x = {std::move(x_label)}, .y = {}, .boxes = std::move(parts), .height = 0} {}

void StackedBars::add(std::string name, std::span<const double> lengths) {
  double end = 0;
  for (std::size_t i = 0; i < lengths.size(); end += lengths[i++]) {
    if (lengths[i] <= 0) continue;
    panel_.boxes[i].boxes.push_back({{end, end + lengths[i]}, bar_in_row(panel_.y.categories.size())});
  }
  panel_.y.categories.push_back(std::move(name));
  panel_.height += kRowHeight;
}

bool StackedBars::has_length() const {
  return std::ranges::any_of(panel_.boxes, [](const Boxes& part) { return !part.boxes.empty(); });
}

}  // namespace gcsim
