#include "reports/promotion/weight_cases.h"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "model/config/flag_table.h"
#include "reports/text/readable.h"
#include "reports/text/to_number.h"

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

unsigned compared_weight(const RunRow& run) {
  return to_number<unsigned>(run.axis(kWeightAxis)).value_or(default_weight(run.collector()));
}

std::string meaning_of_weight(RunRows runs) {
  std::vector<std::string> items;
  const FlagSpec* last = nullptr;
  for (const CollectorKind collector : collectors()) {
    const FlagSpec* const flag = weight_flag_of(collector);
    if (flag == nullptr || std::ranges::count(runs, collector, &RunRow::collector) == 0) continue;
    if (flag != last) items.push_back(fmt::format("-XX:{} (default {})", flag->name, default_weight(collector)));
    items.back() += fmt::format(" {} {}", flag == last ? "or" : "under", collector->title);
    last = flag;
  }
  return fmt::format("The weight is {}.", readable_list(items));
}

std::optional<AxisDefault> default_of_weights(const StudyInfo& study) {
  if (study.kind != StudyKind::compare) return std::nullopt;
  return AxisDefault{
      std::string(kWeightAxis),
      [](const RunRow& run) { return compared_weight(run) == default_weight(run.collector()); },
      [](const RunRow& run) { return weight_flag_of(run.collector())->option(std::to_string(compared_weight(run))); }};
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
