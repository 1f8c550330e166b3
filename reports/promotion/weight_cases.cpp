#include "reports/promotion/weight_cases.h"

#include <algorithm>
#include <iterator>

#include "model/config/flag_table.h"

namespace gcsim {
namespace {

double spread_of_full_collections(const std::vector<WeightCase>& collectors) {
  double spread = 0;
  for (const WeightCase& weights : collectors) {
    std::vector<double> means;
    for (const SettingRuns& setting : weights) {
      if (const auto mean = setting.mean(kMeasures.full_collections)) means.push_back(*mean);
    }
    if (!means.empty()) spread += std::ranges::max(means) - std::ranges::min(means);
  }
  return spread;
}

}  // namespace

const FlagSpec* weight_flag_of(CollectorKind collector) {
  if (collector->promotion_weight != nullptr) return &flag_of(collector->promotion_weight);
  return collector->prediction_margin != nullptr ? &flag_of(collector->prediction_margin) : nullptr;
}

unsigned default_weight(CollectorKind collector) {
  return static_cast<unsigned>(std::get<std::uint64_t>(weight_flag_of(collector)->value_in({})));
}

std::optional<AxisDefault> default_of_weights(const StudyInfo& study) {
  if (study.kind != StudyKind::compare) return std::nullopt;
  return AxisDefault{std::string(kWeightAxis), [](const RunRow& run) {
                       const std::string_view weight = run.axis(kWeightAxis);
                       return weight == kDefaultWeightLabel ||
                              weight == std::to_string(default_weight(run.collector()));
                     }};
}

std::vector<RunRow> runs_with_average(RunRows runs) {
  std::vector<RunRow> found;
  std::ranges::copy_if(runs, std::back_inserter(found),
                       [](const RunRow& run) { return run.collector()->promotion_weight != nullptr; });
  return found;
}

bool is_weight_axis(std::string_view axis) {
  return axis == kWeightAxis || std::ranges::any_of(collectors(), [&](CollectorKind collector) {
           return weight_flag_of(collector) != nullptr && axis == weight_flag_of(collector)->name;
         });
}

std::vector<std::string> context_axes(const StudyInfo& study) {
  std::vector<std::string> axes = study.axes;
  std::erase_if(axes, [](const std::string& axis) {
    return axis == collector_axis() || axis == jdk_axis() || axis == kWeightAxis;
  });
  return axes;
}

std::vector<WeightCase> most_affected_cases(const StudyInfo& study, std::span<const SettingRuns> settings) {
  std::vector<std::string> axes = study.axes;
  std::erase(axes, kWeightAxis);
  std::vector<std::vector<WeightCase>> contexts;
  for (const std::vector<SettingRuns>& context : group_by(settings, context_axes(study))) {
    std::vector<WeightCase>& cases = contexts.emplace_back();
    for (const std::vector<SettingRuns>& of_collector : group_by(context, {&collector_axis(), 1}))
      std::ranges::move(group_by(of_collector, axes), std::back_inserter(cases));
  }
  if (contexts.empty()) return {};
  return *std::ranges::max_element(contexts, {}, spread_of_full_collections);
}

}  // namespace gcsim
