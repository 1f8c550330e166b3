#include "sim/studies/sweep/grid.h"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>

#include "model/base/nearest_name.h"
#include "model/config/flag_table.h"
#include "sim/scenario/axis_names.h"
#include "sim/scenario/limits.h"

namespace gcsim {
namespace {

// These belong to the whole study.
constexpr std::array<std::string_view, 9> kFixedKeys{"version",  "$schema", "name",   "description", "replications",
                                                     "baseline", "sweep",   "tables", "compare"};

void check_path(const std::string& path, const json::Node& place) {
  const std::string key = path.substr(0, path.find('.'));
  if (std::ranges::count(kFixedKeys, key) > 0) place.fail(fmt::format("`{}` cannot be an axis", key));
  std::vector<std::string_view> known{kOptionsAxis};
  for (const json::KeyForm& each : scenario_type().form->keys) known.emplace_back(each.name);
  if (std::ranges::count(known, key) > 0) return;
  for (const FlagSpec& flag : flag_table()) known.push_back(flag.name);
  place.fail(fmt::format("\"{}\" is neither a flag nor a key of the scenario{}", key, suggest_name(key, known)));
}

// Each setting has a copy of the scenario, with its own values in place of the sweep.
void check_total_size(const std::vector<Axis>& axes, std::size_t settings, const json::Node& root) {
  const std::optional<json::Node> sweep = root.member("sweep");
  Bytes total{(root.spelling().size() - (sweep ? sweep->spelling().size() : 0)) * settings};
  for (const Axis& axis : axes) {
    for (const std::vector<AxisValue>& point : axis.points) {
      for (const auto& [value, label] : point) {
        total += Bytes{value.spelling().size() + label.size()} * (settings / axis.points.size());
      }
    }
  }
  if (total > limits::kAllSettingsAsJson) {
    root.fail(fmt::format("{} settings of this scenario come to {} MiB of JSON; the limit is {} MiB", settings,
                          total / kMiB, limits::kAllSettingsAsJson / kMiB));
  }
}

}  // namespace

Grid::Grid(const Scenario& scenario, std::span<const AddedAxis> added_axes, const json::Node& root)
    : axes_(scenario.sweep) {
  for (const AddedAxis& added : added_axes) {
    Axis& axis = axes_.emplace_back(Axis{root, {added.name}, {}});
    for (const std::string& value : added.values) axis.points.push_back({{root.holding(value), value}});
  }
  std::set<std::string_view> seen;
  for (std::size_t i = 0; i < axes_.size(); ++i) {
    const Axis& axis = axes_[i];
    const bool is_added = i >= scenario.sweep.size();
    for (const std::string& name : axis.names) {
      if (!names_jvm_options(name) && !is_added) check_path(name, axis.place);
      const FlagSpec* const flag = flag_named(name);
      if (!seen.insert(flag != nullptr ? flag->name : name).second) axis.place.fail(name + " is swept twice");
      names_.push_back(name);
    }
    size_ *= axis.points.size();
  }
  if (size_ * scenario.replications > limits::kRuns) {
    root.fail(fmt::format("{} runs; the limit of a study is {} runs", size_ * scenario.replications, limits::kRuns));
  }
  check_total_size(axes_, size_, root);
  for (std::size_t stride = size_; const Axis& axis : axes_) strides_.push_back(stride /= axis.points.size());
  find_baseline(scenario);
}

std::vector<AxisValue> Grid::values_at(std::size_t point) const {
  std::vector<AxisValue> values;
  for (std::size_t i = 0; i < axes_.size(); ++i) {
    const std::vector<AxisValue>& on_axis = axes_[i].points[point / strides_[i] % axes_[i].points.size()];
    values.insert(values.end(), on_axis.begin(), on_axis.end());
  }
  return values;
}

std::size_t Grid::baseline_of(std::size_t point) const {
  std::size_t baseline = 0;
  for (std::size_t i = 0; i < axes_.size(); ++i) {
    baseline += strides_[i] * baseline_[i].value_or(point / strides_[i] % axes_[i].points.size());
  }
  return baseline;
}

void Grid::find_baseline(const Scenario& scenario) {
  const std::vector<std::string_view> known(names_.begin(), names_.end());
  for (const auto& [name, value] : scenario.baseline) {
    if (std::ranges::count(known, name) == 0) value.fail("no axis has this name" + suggest_name(name, known));
  }
  for (const Axis& axis : axes_) {
    std::optional<json::Node> asked;
    const auto fits = [&](const std::vector<AxisValue>& point) {
      return std::ranges::all_of(scenario.baseline, [&](const auto& entry) {
        const auto name = std::ranges::find(axis.names, entry.first);
        if (name == axis.names.end()) return true;
        asked = entry.second;
        return point[name - axis.names.begin()].label == entry.second.spelling();
      });
    };
    const auto found = std::ranges::find_if(axis.points, fits);
    if (asked && found == axis.points.end()) asked->fail_expecting("one of the axis's values");
    baseline_.push_back(asked || scenario.baseline.empty() ? std::optional<std::size_t>{found - axis.points.begin()}
                                                           : std::nullopt);
  }
}

}  // namespace gcsim
