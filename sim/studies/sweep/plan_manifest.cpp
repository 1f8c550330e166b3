#include "sim/studies/sweep/plan_manifest.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "model/config/estimator_flags.h"
#include "reports/study/accuracy.h"
#include "reports/tables/csv.h"
#include "sim/scenario/axis_names.h"

namespace gcsim {
namespace {

constexpr std::uint64_t kMostRunsWithAllTables = 200;
constexpr std::uint64_t kMostRunsWithCollections = 2000;

std::vector<Detail> details_to_keep(const Plan& plan, std::span<const Detail> needed) {
  const Scenario& scenario = plan.scenario;
  const std::uint64_t runs = plan.manifest.runs;
  const auto names_threads = [](const Setting& setting) {
    const std::optional<TraceInfo>& head = setting.scenario->workload.head;
    return head && !head->named_threads.empty();
  };
  const auto kept = [&](Detail table) {
    if (std::ranges::count(needed, table) > 0) return true;
    if (scenario.tables) return std::ranges::count(*scenario.tables, name_of(table)) > 0;
    if (table == Detail::regions) return false;
    if (table == Detail::thread_groups) return std::ranges::any_of(plan.settings, names_threads);
    const bool is_slim = table == Detail::collections || table == Detail::cycles;
    return runs <= (is_slim ? kMostRunsWithCollections : kMostRunsWithAllTables);
  };
  std::vector<Detail> details;
  std::ranges::copy_if(kDetailTables, std::back_inserter(details), kept);
  if (runs == 1) details.push_back(Detail::gc_log);
  std::ranges::sort(details);  // As a manifest reads them back.
  return details;
}

std::vector<std::string> other_estimators(std::span<const Setting> settings) {
  std::set<std::string> seen{std::string(kHotSpotEstimator)};
  std::vector<std::string> others;
  for (const Setting& setting : settings) {
    const auto [estimator, is_new] = seen.insert(spell_estimator(setting.config->flags));
    if (is_new) others.push_back(*estimator);
  }
  return others;
}

std::vector<InputFile> traces_of(std::span<const Setting> settings) {
  std::set<std::string> seen;
  std::vector<InputFile> traces;
  for (const Setting& setting : settings) {
    const WorkloadSource& workload = setting.scenario->workload;
    if (workload.is_file() && seen.insert(workload.trace).second) traces.push_back({workload.trace});
  }
  return traces;
}

std::vector<std::uint64_t> seeds_of(const Plan& plan) {
  std::set<std::uint64_t> seeds;
  for (std::uint64_t run = 1; run <= plan.manifest.runs; ++run) seeds.insert(plan.seed_of(run));
  return {seeds.begin(), seeds.end()};
}

}  // namespace

void fill_manifest(Plan& plan, const ScenarioFile& file, std::span<const std::string> axes,
                   std::span<const Detail> needed_tables) {
  Manifest& manifest = plan.manifest;
  StudyInfo& study = manifest.study;
  study.name = plan.scenario.name;
  study.description = plan.scenario.description;
  for (const std::string& axis : axes) study.axes.push_back(as_cell_text(without_dashes(axis)));
  for (const Setting& setting : plan.settings) add_causes_of_variation(*setting.config, study.causes_of_variation);
  study.estimators = other_estimators(plan.settings);
  manifest.scenario = file.resolved().spelling();
  manifest.runs = plan.settings.size() * plan.scenario.replications;
  manifest.details = details_to_keep(plan, needed_tables);
  manifest.inputs = traces_of(plan.settings);
  manifest.seeds = seeds_of(plan);
}

}  // namespace gcsim
