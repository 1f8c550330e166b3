#include "sim/studies/sweep/plan.h"

#include <cmath>
#include <filesystem>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/config/estimator_flags.h"
#include "model/config/flag_readers.h"
#include "model/config/heap_limits.h"
#include "model/config/options.h"
#include "model/stats/gc_stats.h"
#include "reports/study/accuracy.h"
#include "reports/tables/csv.h"
#include "sim/recorder/trace_limits.h"
#include "sim/scenario/axis_names.h"
#include "sim/scenario/jvm_options.h"
#include "sim/studies/compare/comparison.h"
#include "sim/studies/minheap/minimum_heap.h"
#include "sim/studies/sweep/grid.h"

namespace gcsim {
namespace {

constexpr std::uint64_t kMostRunsWithAllTables = 200;
constexpr std::uint64_t kMostRunsWithCollections = 2000;
constexpr std::size_t kMostWarnings = 100;  // One may come for each value of an axis.

std::vector<Detail> details_to_keep(const Scenario& scenario, StudyKind kind, std::uint64_t runs) {
  const auto kept = [&](Detail table) {
    if (table == Detail::collections && kind == StudyKind::compare) return true;  // The open loop reads it.
    if (scenario.tables) return std::ranges::count(*scenario.tables, name_of(table)) > 0;
    const bool is_slim = table == Detail::collections || table == Detail::cycles;
    return runs <= (is_slim ? kMostRunsWithCollections : kMostRunsWithAllTables);
  };
  std::vector<Detail> details;
  std::ranges::copy_if(kDetailTables, std::back_inserter(details), kept);
  if (runs == 1) details.push_back(Detail::gc_log);
  return details;
}

// Numbers what it is given, from 0, in the order in which it first sees each.
class Numbering {
 public:
  std::size_t operator()(const std::string& key) { return numbers_.emplace(key, numbers_.size()).first->second; }

 private:
  std::map<std::string, std::size_t> numbers_;
};

void apply_heap_factor(Setting& setting, Bytes minimum) {
  const double size = std::ceil(setting.scenario->heap_factor.value_or(1) * static_cast<double>(minimum.count));
  fix_heap_size(setting.options, align_up(Bytes{static_cast<std::uint64_t>(size)}, kHeapAlignment));
}

bool awaits_minimum(const Setting& setting) { return setting.scenario->heap_factor && !setting.scenario->min_heap; }

class Planner {
 public:
  Planner(ScenarioFile file, const Grid& grid, Plan& plan) : file_(std::move(file)), grid_(grid), plan_(plan) {
    file_.erase("sweep");
    file_.erase("baseline");
  }

  void add_setting(std::size_t point) {
    const std::vector<AxisValue> values = grid_.values_at(point);
    Setting& setting = plan_.settings.emplace_back(Setting{.baseline = grid_.baseline_of(point)});
    std::string family;
    for (std::size_t i = 0; i < values.size(); ++i) {
      setting.axis_values.push_back(values[i].label);
      if (name(i) != kWeightAxis && !is_weight_flag(name(i))) family += values[i].label + '\0';
    }
    setting.family = families_(family);
    try {
      std::tie(setting.scenario, setting.workload) = scenario_at(values);
      set_options(setting, values);
    } catch (const json::PlacedError& error) {
      throw InputError(error.what() + where(setting));
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: flags: {}{}", file_.source(), error.what(), where(setting)));
    }
  }

 private:
  [[nodiscard]] const std::string& name(std::size_t index) const { return grid_.names()[index]; }
  [[nodiscard]] bool is_path(std::size_t index) const {
    return name(index) != kWeightAxis && !names_jvm_options(name(index));
  }

  [[nodiscard]] std::string where(const Setting& setting) const {
    std::vector<std::string> parts;
    for (const std::string& value : setting.axis_values)
      parts.push_back(fmt::format("{}={:.60}", name(parts.size()), value));
    return parts.empty() ? "" : fmt::format(" (at {})", fmt::join(parts, ", "));
  }

  std::pair<std::shared_ptr<const Scenario>, std::size_t> scenario_at(const std::vector<AxisValue>& values) {
    std::string key;
    for (std::size_t i = 0; i < values.size(); ++i) key += (is_path(i) ? values[i].label : "") + '\0';
    auto& [scenario, workload] = scenarios_[key];
    if (!scenario) {
      ScenarioFile file = file_;
      for (std::size_t i = 0; i < values.size(); ++i) {
        if (is_path(i)) file.set(name(i), values[i].value);
      }
      scenario = std::make_shared<const Scenario>(file.read());
      workload = workloads_(file.root().member("workload").value_or(file.root()).spelling());
    }
    return {scenario, workload};
  }

  void set_options(Setting& setting, const std::vector<AxisValue>& values) {
    const Scenario& scenario = *setting.scenario;
    setting.options = scenario.flags;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (!names_jvm_options(name(i))) continue;
      const std::vector<std::string> added = options_for(name(i), values[i].value);
      values[i].value.blame([&] { parse_options(added, scenario.jdk()); });
      setting.options.insert(setting.options.end(), added.begin(), added.end());
    }
    if (scenario.collector) choose_collector(setting.options, *scenario.collector, scenario);
    if (plan_.manifest.study.kind == StudyKind::compare && scenario.collector) {
      setting.options.push_back(flag_of((*scenario.collector)->promotion_weight).option(values.back().label));
    }
    if (scenario.heap_factor && scenario.min_heap) apply_heap_factor(setting, *scenario.min_heap);
    auto [config, warnings, caveats] = configure(scenario, setting.options);
    setting.config = config;
    add_caveats(plan_.manifest.study, caveats);
    add_caveats(plan_.manifest.study, scenario.caveats);
    add_jdk(plan_.manifest.study, scenario.jdk_version);
    warn_of_idle_axes(setting, warnings);
    for (const std::string& warning : warnings) {
      if (warned_.size() < kMostWarnings && warned_.insert(warning).second) plan_.warnings.push_back(warning);
    }
  }

  void warn_of_idle_axes(const Setting& setting, std::vector<std::string>& warnings) const {
    for (const std::string& axis : grid_.names()) {
      const FlagSpec* const flag = flag_named(axis);
      if (flag == nullptr) continue;
      if (const auto notice = ignored_flag_notice(setting.config, *flag)) {
        std::erase(warnings, *notice);
        warnings.push_back("the sweep has no effect where " + *notice);
      }
      const bool sizes_heap = flag == &flag_of(&Flags::max_heap_size) || flag == &flag_of(&Flags::initial_heap_size);
      if (sizes_heap && setting.scenario->heap_factor)
        throw InputError("`heap_factor` sets the heap's size, so no axis can");
    }
    const bool varies_seed = plan_.scenario.replications > 1 || std::ranges::count(grid_.names(), "seed") > 0;
    if (varies_seed && setting.scenario->workload.is_trace()) {
      warnings.emplace_back("a trace is the same under every seed, so its replications are identical");
    }
  }

  ScenarioFile file_;
  const Grid& grid_;
  Plan& plan_;
  std::map<std::string, std::pair<std::shared_ptr<const Scenario>, std::size_t>> scenarios_;
  Numbering workloads_;
  Numbering families_;
  std::set<std::string> warned_;
};

std::vector<std::string> other_estimators(std::span<const Setting> settings) {
  std::set<std::string> seen{std::string(kHotSpotEstimator)};
  std::vector<std::string> others;
  for (const Setting& setting : settings) {
    const auto [estimator, is_new] = seen.insert(spell_estimator(setting.config.flags));
    if (is_new) others.push_back(*estimator);
  }
  return others;
}

void list_inputs(Plan& plan) {
  std::set<std::uint64_t> seeds;
  std::set<std::string> traces;
  for (std::uint64_t run = 1; run <= plan.manifest.runs; ++run) {
    seeds.insert(plan.seed_of(run));
    const Scenario& scenario = *plan.setting_of(run).scenario;
    if (!scenario.workload.is_file() || !traces.insert(scenario.workload.trace).second) continue;
    const std::string& trace = scenario.workload.trace;
    plan.manifest.inputs.push_back({trace});
    std::error_code ignored;
    if (!std::filesystem::exists(trace, ignored))
      throw InputError(trace + ": no such file; expected the trace that `workload.trace` names");
    if (std::filesystem::is_other(trace, ignored) && (plan.manifest.runs > 1 || needs_minimum_heap(plan))) {
      throw InputError(trace + ": a pipe can be read only once; expected a file, for a study of several runs");
    }
    if (std::filesystem::is_regular_file(trace)) plan.traces_written[trace] = std::filesystem::last_write_time(trace);
  }
  plan.manifest.seeds = {seeds.begin(), seeds.end()};
}

void check_traces(Plan& plan, bool heaps_are_sized) {
  std::map<std::size_t, TraceInfo>& infos = plan.trace_infos;
  for (const Setting& setting : plan.settings) {
    const WorkloadSource& workload = setting.scenario->workload;
    if (!infos.contains(setting.workload)) infos[setting.workload] = workload.peek();
    add_caveats(plan.manifest.study, trace_caveats(infos[setting.workload], workload.trace, setting.config.jdk));
    if (awaits_minimum(setting) && !heaps_are_sized) continue;
    require_fine_enough(infos[setting.workload], workload.trace, setting.config.geometry.initial_eden());
  }
}

}  // namespace

RunLabel Plan::label_of(std::uint64_t run) const {
  const Setting& setting = setting_of(run);
  return {run, (run - 1) / scenario.replications + 1, setting.baseline + 1, seed_of(run), setting.axis_values};
}

Plan make_plan(ScenarioFile file, StudyKind kind) {
  if (kind == StudyKind::compare) settle_comparison(file);
  Plan plan{.scenario = file.read()};
  Scenario& scenario = plan.scenario;
  StudyInfo& study = plan.manifest.study = {kind, scenario.name, scenario.description};
  std::vector<Axis> axes = scenario.sweep;
  if (kind == StudyKind::compare) {
    std::ranges::move(comparison_axes(scenario.compare, file.root()), std::back_inserter(axes));
    study.weights = scenario.compare.weights;
  } else {
    std::erase_if(scenario.baseline, [](const auto& entry) { return entry.first == kWeightAxis; });
  }
  const Grid grid(std::move(axes), scenario, file.root());
  for (const std::string& name : grid.names()) study.axes.push_back(as_cell_text(without_dashes(name)));

  Planner planner(file, grid, plan);
  for (std::size_t point = 0; point < grid.size(); ++point) planner.add_setting(point);
  for (const Setting& setting : plan.settings) add_causes_of_variation(setting.config, study.causes_of_variation);
  study.estimators = other_estimators(plan.settings);
  plan.manifest.scenario = file.resolved().spelling();
  plan.manifest.runs = grid.size() * scenario.replications;
  plan.manifest.details = details_to_keep(scenario, kind, plan.manifest.runs);
  list_inputs(plan);
  check_traces(plan, /*heaps_are_sized=*/false);
  return plan;
}

void require_same_trace(const Plan& plan, const WorkloadSource& workload) {
  const auto planned = plan.traces_written.find(workload.trace);
  if (planned == plan.traces_written.end()) return;
  if (std::error_code gone; std::filesystem::last_write_time(workload.trace, gone) == planned->second || gone) return;
  throw InputError(workload.trace + ": this trace has changed while the study was reading it");
}

bool needs_minimum_heap(const Plan& plan) { return std::ranges::any_of(plan.settings, awaits_minimum); }

void size_heaps(Plan& plan) {
  std::map<std::size_t, Bytes> minimum_of_workload;
  for (Setting& setting : plan.settings) {
    if (!awaits_minimum(setting)) continue;
    Bytes& minimum = minimum_of_workload[setting.workload];
    if (minimum == Bytes{}) {
      Scenario yardstick = plan.scenario;  // The same JVM for every setting, so that equal factors mean equal heaps.
      yardstick.workload = setting.scenario->workload;
      minimum = HeapSearch(std::move(yardstick)).smallest_that_completes().heap;
    }
    apply_heap_factor(setting, minimum);
    const ConfiguredJvm jvm = configure(*setting.scenario, setting.options);
    setting.config = jvm.config;
    add_caveats(plan.manifest.study, jvm.caveats);
  }
  check_traces(plan, /*heaps_are_sized=*/true);
}

}  // namespace gcsim
