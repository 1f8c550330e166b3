#pragma once

#include <span>
#include <string>
#include <vector>

#include "reports/figures/figure.h"

namespace gcsim {

// A panel of bars that lie one under the other, each made of parts end to end. `parts` are the key's titles and fills.
class StackedBars {
 public:
  StackedBars(std::string x_label, std::vector<Boxes> parts);

  // A length for each part.
  void add(std::string name, std::span<const double> lengths);
  [[nodiscard]] bool has_length() const;
  [[nodiscard]] const Panel& panel() const { return panel_; }

 private:
  Panel panel_;
};

inline constexpr double kRowHeight = 11;

// The height that a bar takes up in its row.
constexpr Extent bar_in_row(std::size_t row) {
  return {static_cast<double>(row) - 0.36, static_cast<double>(row) + 0.36};
}

}  // namespace gcsim
