#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "sim/scenario/scenario.h"
#include "sim/studies/sweep/design.h"

namespace gcsim {

// The points of crossed axes, numbered from 0. The last axis changes fastest.
class Grid {
 public:
  // The scenario's axes, and then the added ones. Throws InputError if a name cannot be an axis, or if there are too
  // many runs.
  Grid(const Scenario& scenario, std::span<const AddedAxis> added_axes, const json::Node& root);

  [[nodiscard]] std::size_t size() const { return size_; }
  // One for each axis, or several for a paired one.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] std::vector<AxisValue> values_at(std::size_t point) const;
  // The point that `point` is compared with.
  [[nodiscard]] std::size_t baseline_of(std::size_t point) const;

 private:
  void find_baseline(const Scenario& scenario);

  std::vector<Axis> axes_;
  std::vector<std::string> names_;
  std::vector<std::size_t> strides_;
  std::size_t size_ = 1;
  std::vector<std::optional<std::size_t>> baseline_;  // For each axis, unless it stays as it is.
};

}  // namespace gcsim
