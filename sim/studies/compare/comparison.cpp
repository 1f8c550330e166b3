#include "sim/studies/compare/comparison.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reports/study/study_info.h"
#include "sim/scenario/axis_names.h"

namespace gcsim {
namespace {

template <class T>
void add_once(std::vector<T>& list, const T& item) {
  if (std::ranges::count(list, item) == 0) list.push_back(item);
}

template <class T>
std::vector<T> first_given(std::initializer_list<std::vector<T>> choices) {
  std::vector<T> distinct;
  for (const T& item : *std::ranges::find_if_not(choices, &std::vector<T>::empty)) add_once(distinct, item);
  return distinct;
}

}  // namespace

bool is_weight_flag(std::string_view axis_name) {
  const FlagSpec* const flag = flag_named(axis_name);
  return flag == &flag_of(&Flags::adaptive_size_policy_weight) || flag == &flag_of(&Flags::cms_exp_avg_factor);
}

void settle_comparison(ScenarioFile& file) {
  const Scenario scenario = file.read();
  const std::optional<json::Node> sweep = file.root().member("sweep");
  Comparison swept;
  for (std::size_t i = 0; sweep && i < scenario.sweep.size(); ++i) {
    const Axis& axis = scenario.sweep[i];
    const auto ours = [](const std::string& name) { return name == "collector" || is_weight_flag(name); };
    if (std::ranges::none_of(axis.names, ours)) continue;
    if (!std::ranges::all_of(axis.names, is_weight_flag) && axis.names.size() > 1) {
      axis.place.fail("`compare` varies the collector and the weight itself, so neither can be paired here");
    }
    for (const std::vector<AxisValue>& point : axis.points) {
      if (axis.names.front() == "collector") {
        swept.collectors.push_back(collector_type().read(point.front().value));
      } else {
        for (const AxisValue& each : point)
          swept.weights.push_back(json::whole_number<unsigned>(0, 100).read(each.value));
      }
    }
    file.erase("sweep." + sweep->members()[i].first);
    for (const std::string& name : axis.names) {
      if (is_weight_flag(name)) file.erase("baseline." + name);
    }
  }
  if (scenario.collector && swept.collectors.empty()) swept.collectors = {*scenario.collector};

  const auto weights = first_given<unsigned>({scenario.compare.weights, swept.weights, {10, 50, 90}});
  std::vector<std::string_view> collectors;
  for (const CollectorKind collector : first_given<CollectorKind>(
           {scenario.compare.collectors, swept.collectors, {gcsim::collectors().begin(), gcsim::collectors().end()}})) {
    collectors.push_back(collector->name);
  }
  file.set("compare", file.root().holding(fmt::format(R"({{"weights": [{}], "collectors": ["{}"]}})",
                                                      fmt::join(weights, ","), fmt::join(collectors, R"(",")"))));
  if (file.read().baseline.empty()) file.set("baseline.weight", file.root().holding(std::to_string(weights.front())));
}

std::vector<Axis> comparison_axes(const Comparison& comparison, const json::Node& root) {
  Axis collectors{root, {"collector"}, {}};
  Axis weights{root, {std::string(kWeightAxis)}, {}};
  const auto add = [&](Axis& axis, const std::string& label) { axis.points.push_back({{root.holding(label), label}}); };
  for (const CollectorKind collector : comparison.collectors) add(collectors, std::string(collector->name));
  for (const unsigned weight : comparison.weights) add(weights, std::to_string(weight));
  return {collectors, weights};
}

}  // namespace gcsim
