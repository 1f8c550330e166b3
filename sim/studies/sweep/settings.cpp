#include "sim/studies/sweep/settings.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/config/flag_readers.h"
#include "model/config/heap_limits.h"
#include "model/config/options.h"
#include "reports/study/accuracy.h"
#include "sim/scenario/axis_names.h"
#include "sim/scenario/jvm_options.h"

namespace gcsim {
namespace {

constexpr std::size_t kMostWarnings = 100;  // One may come for each value of an axis.

class SettingsMaker {
 public:
  SettingsMaker(ScenarioFile file, const Grid& grid, const StudyDesign& design, StudyInfo& study)
      : file_(std::move(file)), grid_(grid), design_(design), study_(study) {
    file_.erase("sweep");
    file_.erase("baseline");
  }

  SweptSettings make() {
    for (std::size_t point = 0; point < grid_.size(); ++point) add_setting(point);
    if (swept_.settings.empty()) file_.root().fail(fmt::format("no setting is left. {}", fmt::join(study_.notes, " ")));
    for (std::size_t i = 0; i < swept_.settings.size(); ++i) {
      const auto baseline = setting_at_point_.find(swept_.settings[i].baseline);
      swept_.settings[i].baseline = baseline == setting_at_point_.end() ? i : baseline->second;
    }
    return std::move(swept_);
  }

 private:
  void add_setting(std::size_t point) {
    const std::vector<AxisValue> values = grid_.values_at(point);
    Setting setting{.baseline = grid_.baseline_of(point)};
    for (const AxisValue& value : values) setting.axis_values.push_back(value.label);
    try {
      setting.scenario = scenario_at(values);
      if (!setting.scenario) return;
      start_jvm(setting, request_at(*setting.scenario, values, setting.axis_options));
    } catch (const InputError&) {
      rethrow_as_error_in_flags(file_.source(), where(setting));
    }
    setting_at_point_[point] = swept_.settings.size();
    swept_.settings.push_back(std::move(setting));
  }

  [[nodiscard]] const std::string& name(std::size_t index) const { return grid_.names()[index]; }

  // Null unless a command has added that axis, to set options.
  [[nodiscard]] const AddedAxis* added_options_axis(std::size_t index) const {
    const auto found = std::ranges::find(design_.axes, name(index), &AddedAxis::name);
    return found != design_.axes.end() && found->options ? &*found : nullptr;
  }

  [[nodiscard]] bool is_path(std::size_t index) const {
    return added_options_axis(index) == nullptr && !names_jvm_options(name(index));
  }

  [[nodiscard]] std::string where(const Setting& setting) const {
    std::vector<std::string> parts;
    for (const std::string& value : setting.axis_values)
      parts.push_back(fmt::format("{}={:.60}", name(parts.size()), value));
    return parts.empty() ? "" : fmt::format(" (at {})", fmt::join(parts, ", "));
  }

  // Null if the design leaves it out.
  std::shared_ptr<const Scenario> scenario_at(const std::vector<AxisValue>& values) {
    std::string key;
    for (std::size_t i = 0; i < values.size(); ++i) key += (is_path(i) ? values[i].label : "") + '\0';
    const auto [found, is_new] = scenarios_.try_emplace(key);
    if (is_new) {
      ScenarioFile file = file_;
      for (std::size_t i = 0; i < values.size(); ++i) {
        if (is_path(i)) file.set_axis(name(i), values[i].value);
      }
      Scenario scenario = file.read();
      if (!design_.adapt || design_.adapt(scenario, study_))
        found->second = std::make_shared<const Scenario>(std::move(scenario));
    }
    return found->second;
  }

  Request request_at(const Scenario& scenario, const std::vector<AxisValue>& values,
                     std::vector<std::string>& options) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (!names_jvm_options(name(i))) continue;
      const std::vector<std::string> more = options_for(name(i), values[i].value);
      // Each value is first read alone, so that an error names its line.
      if (checked_.emplace(scenario.jdk_version, more).second) {
        values[i].value.blame([&] { parse_options(more, scenario.jdk()); });
      }
      options.insert(options.end(), more.begin(), more.end());
    }
    Request request = request_of(scenario, options);
    for (std::size_t i = 0; i < values.size(); ++i) {
      const AddedAxis* const axis = added_options_axis(i);
      if (axis == nullptr) continue;
      const std::vector<std::string> more = axis->options(scenario, values[i].label);
      add_options(request, more);
      options.insert(options.end(), more.begin(), more.end());
    }
    return request;
  }

  void start_jvm(Setting& setting, Request request) {
    const Scenario& scenario = *setting.scenario;
    if (scenario.heap_factor && scenario.min_heap) apply_heap_factor(request, scenario, *scenario.min_heap);
    if (scenario.heap_factor && !scenario.min_heap) setting.unsized_request = std::make_shared<const Request>(request);
    ConfiguredJvm jvm = configure(scenario, request);
    setting.config = std::make_shared<const JvmConfig>(std::move(jvm.config));
    add_caveats(study_, jvm.caveats);
    add_caveats(study_, scenario.caveats);
    add_simulated_jvm(study_, *setting.config);
    add_cost_source(study_, scenario.costs.source());
    warn_of_idle_axes(setting, jvm.warnings);
    for (const std::string& warning : jvm.warnings) {
      if (warned_.size() < kMostWarnings && warned_.insert(warning).second) swept_.warnings.push_back(warning);
    }
  }

  void warn_of_idle_axes(const Setting& setting, std::vector<std::string>& warnings) {
    for (std::size_t i = 0; i < grid_.names().size(); ++i) {
      const FlagSpec* const flag = flag_named(name(i));
      if (flag == nullptr) continue;
      if (const auto notice = ignored_flag_notice(*setting.config, *flag)) {
        std::erase(warnings, *notice);
        // One value wastes no run, as when it is paired with the estimator that ignores it.
        const bool varies =
            first_idle_value_.try_emplace(*notice, setting.axis_values[i]).first->second != setting.axis_values[i];
        if (varies || grid_.size() == 1) warnings.push_back("the sweep has no effect where " + *notice);
      }
      const bool sizes_heap = flag == &flag_of(&Flags::max_heap_size) || flag == &flag_of(&Flags::initial_heap_size);
      if (sizes_heap && setting.scenario->heap_factor)
        throw InputError("`heap_factor` sets the heap's size, so no axis can");
    }
    if (setting.scenario->replications == 1 && std::ranges::count(grid_.names(), "seed") == 0) return;
    if (const auto warning = setting.scenario->workload.warning_about_seeds()) warnings.push_back(*warning);
  }

  ScenarioFile file_;
  const Grid& grid_;
  const StudyDesign& design_;
  StudyInfo& study_;
  SweptSettings swept_;
  std::map<std::size_t, std::size_t> setting_at_point_;
  std::map<std::string, std::shared_ptr<const Scenario>> scenarios_;
  std::set<std::pair<unsigned, std::vector<std::string>>> checked_;  // By JDK.
  std::set<std::string> warned_;
  std::map<std::string, std::string> first_idle_value_;  // By notice.
};

}  // namespace

void apply_heap_factor(Request& request, const Scenario& scenario, Bytes minimum) {
  const double size = std::ceil(scenario.heap_factor.value_or(1) * as_number(minimum));
  fix_heap_size(request, align_up(Bytes{static_cast<std::uint64_t>(size)}, kHeapAlignment));
}

SweptSettings make_settings(const ScenarioFile& file, const Grid& grid, const StudyDesign& design, StudyInfo& study) {
  return SettingsMaker(file, grid, design, study).make();
}

}  // namespace gcsim
