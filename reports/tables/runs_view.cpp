#include "reports/tables/runs_view.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/events/records.h"

namespace gcsim {
namespace {

using ByCollector = std::vector<std::vector<SettingRuns>>;

double spread_of_full_collections(const ByCollector& collectors) {
  double spread = 0;
  for (const std::vector<SettingRuns>& weights : collectors) {
    std::vector<double> means;
    for (const SettingRuns& setting : weights) {
      if (const auto mean = setting.mean("full_collections")) means.push_back(*mean);
    }
    if (!means.empty()) spread += std::ranges::max(means) - std::ranges::min(means);
  }
  return spread;
}

}  // namespace

CollectorKind collector_of(const CsvRow& run) {
  return find_collector(run.text("collector")).value_or(CollectorKind{});
}

bool completed(const CsvRow& run) { return run.text("outcome") != name_of(Outcome::out_of_memory); }

bool fills_old_generation(const CsvRow& run, double bytes) {
  const double limit = run.number("max_old_bytes").value_or(0);
  return limit > 0 && bytes >= 0.98 * limit;
}

const PromotionRules& rules_of(const CsvRow& run) {
  return promotion_rules_of(
      static_cast<unsigned>(run.number_if_any("rules_jdk").value_or(kDefaultJdk.promotion_rules.jdk)));
}

std::string_view estimator_in(const CsvRow& run) { return run.text_or("estimator", kHotSpotEstimator); }

std::string average_name(const CsvRow& row) {
  const std::string_view weight = row.text("weight");
  if (estimator_in(row) == kHotSpotEstimator) return fmt::format("weight {}", weight);
  return fmt::format("{}{}{}", estimator_in(row), weight.empty() ? "" : " at weight ", weight);
}

Flags weight_and_padding_of(const CsvRow& run) {
  const auto weight = static_cast<unsigned>(run.whole("promotion_weight"));
  return {.adaptive_size_policy_weight = weight,
          .cms_exp_avg_factor = weight,
          .promoted_padding = static_cast<unsigned>(run.whole("promoted_padding"))};
}

std::vector<std::span<const CsvRow>> stretches(std::span<const CsvRow> rows,
                                               std::initializer_list<std::string_view> columns) {
  std::vector<std::span<const CsvRow>> found;
  for (auto first = rows.begin(); first != rows.end();) {
    const auto end = std::find_if(first, rows.end(), [&](const CsvRow& row) {
      return std::ranges::any_of(columns,
                                 [&](std::string_view column) { return row.text(column) != first->text(column); });
    });
    found.emplace_back(first, end);
    first = end;
  }
  return found;
}

std::optional<double> SettingRuns::mean(std::string_view column) const {
  double sum = 0;
  double count = 0;
  for (const CsvRow& run : runs) {
    if (const auto value = run.number(column); value && completed(run)) {
      sum += *value;
      ++count;
    }
  }
  return count > 0 ? std::optional{sum / count} : std::nullopt;
}

Estimate SettingRuns::estimate(std::string_view column) const {
  std::vector<double> values;
  for (const CsvRow& run : runs) {
    if (const auto value = run.number(column); value && completed(run)) values.push_back(*value);
  }
  return estimate_mean(values);
}

Estimate SettingRuns::shown(std::string_view column) const {
  return runs.size() == 1 ? Estimate{.mean = first().number(column)} : estimate(column);
}

std::size_t SettingRuns::locked_in() const {
  return std::ranges::count_if(runs, [](const CsvRow& run) { return run.whole("locked_in") != 0; });
}

std::size_t SettingRuns::out_of_memory() const { return runs.size() - std::ranges::count_if(runs, completed); }

std::string SettingRuns::describe(std::span<const std::string> axes) const {
  std::vector<std::string> parts;
  for (const std::string& axis : axes) parts.push_back(fmt::format("{}={}", axis, first().text(axis)));
  return fmt::to_string(fmt::join(parts, ", "));
}

std::vector<SettingRuns> settings_in(const CsvTable& runs) {
  std::vector<SettingRuns> settings;
  for (const std::span<const CsvRow> replications : stretches(runs.rows(), {"setting"}))
    settings.push_back({replications});
  return settings;
}

std::vector<std::vector<SettingRuns>> group_by(std::span<const SettingRuns> settings,
                                               std::span<const std::string> axes) {
  std::map<std::string, std::size_t> places;
  std::vector<std::vector<SettingRuns>> groups;
  for (const SettingRuns& setting : settings) {
    const auto [place, is_new] = places.emplace(setting.describe(axes), groups.size());
    (is_new ? groups.emplace_back() : groups[place->second]).push_back(setting);
  }
  return groups;
}

std::vector<std::string> naming_columns(const StudyInfo& study, const CsvTable& runs) {
  if (study.kind == StudyKind::log && runs.rows().size() > 1) return {"run", "collector"};
  return study.axes;
}

std::vector<std::string> context_axes(const StudyInfo& study) {
  std::vector<std::string> axes = study.axes;
  std::erase_if(axes, [](const std::string& axis) { return axis == "collector" || axis == kWeightAxis; });
  return axes;
}

ByCollector telling_settings(const StudyInfo& study, std::span<const SettingRuns> settings) {
  const std::vector<std::string> collector{"collector"};
  std::vector<ByCollector> contexts;
  for (const std::vector<SettingRuns>& context : group_by(settings, context_axes(study))) {
    contexts.push_back(group_by(context, collector));
  }
  return contexts.empty() ? ByCollector{} : *std::ranges::max_element(contexts, {}, spread_of_full_collections);
}

}  // namespace gcsim
