#include "sim/studies/compare/comparison.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/lists.h"
#include "reports/promotion/weight_cases.h"
#include "reports/study/study_info.h"
#include "sim/scenario/axis_names.h"
#include "sim/scenario/jvm_options.h"
#include "sim/studies/compare/compared_jdks.h"

namespace gcsim {
namespace {

template <class T>
std::vector<T> first_given(std::initializer_list<std::vector<T>> choices) {
  std::vector<T> distinct;
  for (const T& item : *std::ranges::find_if_not(choices, &std::vector<T>::empty)) add_once(distinct, item);
  return distinct;
}

bool is_weight_flag(std::string_view axis_name) {
  const FlagSpec* const flag = flag_named(axis_name);
  return std::ranges::any_of(weighted_collectors(), [&](CollectorKind each) { return flag == weight_flag_of(each); });
}

std::string label_of_weight(std::optional<unsigned> weight) {
  return weight ? std::to_string(*weight) : std::string(kDefaultWeightLabel);
}

// One that keeps no promotion average is left out, unless the scenario's options turn it on.
std::vector<CollectorKind> usual_collectors(const Scenario& scenario) {
  std::vector<CollectorKind> usual = weighted_collectors();
  std::erase_if(usual, [&](CollectorKind each) {
    const std::string option = fmt::format("-XX:+{}", each->selecting_flags.front().name);
    return each->promotion_weight == nullptr && std::ranges::count(scenario.flags, option) == 0;
  });
  return usual;
}

void complete_comparison(ScenarioFile& file) {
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
          swept.weights.emplace_back(json::whole_number<unsigned>(0, 100).read(each.value));
      }
    }
    file.erase("sweep." + sweep->members()[i].first);
    for (const std::string& name : axis.names) {
      if (is_weight_flag(name)) file.erase("baseline." + name);
    }
  }
  if (scenario.collector && swept.collectors.empty()) swept.collectors = {*scenario.collector};

  std::vector<std::string> weights;
  for (const std::optional<unsigned> weight :
       first_given<std::optional<unsigned>>({scenario.compare.weights, swept.weights, {10, 50, 90}})) {
    weights.push_back(weight_as_json(weight));
  }
  std::vector<std::string_view> names;
  for (const CollectorKind collector :
       first_given<CollectorKind>({scenario.compare.collectors, swept.collectors, usual_collectors(scenario)})) {
    if (weight_flag_of(collector) == nullptr) {
      file.root().fail(
          fmt::format("the {} collector keeps no promotion average, so it has no weights to compare", collector->name));
    }
    names.push_back(collector->name);
  }
  file.set("compare.weights", file.root().holding(fmt::format("[{}]", fmt::join(weights, ","))));
  file.set("compare.collectors", file.root().holding(fmt::format(R"(["{}"])", fmt::join(names, R"(",")"))));
  if (!file.read().baseline.empty()) return;
  if (weights.size() == 1 && scenario.compare.jdks.size() > 1) {
    file.set("baseline.jdk", file.root().holding(std::to_string(scenario.compare.jdks.front())));
  } else {
    file.set("baseline.weight", file.root().holding(weights.front()));
  }
}

std::vector<std::string> weight_option(const Scenario& scenario, const std::string& weight) {
  const CollectorKind collector = scenario.collector.value();
  return {weight_flag_of(collector)->option(weight == kDefaultWeightLabel ? std::to_string(default_weight(collector))
                                                                          : weight)};
}

}  // namespace

std::vector<CollectorKind> weighted_collectors() {
  std::vector<CollectorKind> weighted;
  for (const CollectorKind collector : collectors()) {
    if (weight_flag_of(collector) != nullptr) weighted.push_back(collector);
  }
  return weighted;
}

std::string weight_as_json(std::optional<unsigned> weight) {
  return weight ? std::to_string(*weight) : fmt::format("\"{}\"", kDefaultWeightLabel);
}

StudyDesign design_comparison(ScenarioFile& file) {
  complete_comparison(file);
  const Comparison comparison = file.read().compare;
  AddedAxis collector_axis{"collector", {}};
  for (const CollectorKind collector : comparison.collectors) collector_axis.values.emplace_back(collector->name);
  AddedAxis weights{std::string(kWeightAxis), {}, weight_option};
  StudyDesign design{.study = {.kind = StudyKind::compare},
                     .axes = {collector_axis},
                     .needed_tables = {Detail::collections}};  // The open loop reads it.
  for (const std::optional<unsigned> weight : comparison.weights) {
    weights.values.push_back(label_of_weight(weight));
    for (const CollectorKind collector : comparison.collectors) {
      if (collector->promotion_weight != nullptr)
        add_once(design.study.weights, weight.value_or(default_weight(collector)));
    }
  }
  add_compared_jdks(design, file, comparison.collectors);
  design.axes.push_back(std::move(weights));
  return design;
}

StudyDesign design_without_comparison() { return {.absent_axes = {std::string(kWeightAxis)}}; }

}  // namespace gcsim
