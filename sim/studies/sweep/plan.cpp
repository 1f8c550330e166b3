#include "sim/studies/sweep/plan.h"

#include "reports/study/accuracy.h"
#include "sim/studies/sweep/grid.h"
#include "sim/studies/sweep/plan_manifest.h"

namespace gcsim {

RunLabel Plan::label_of(std::uint64_t run) const {
  const Setting& setting = setting_of(run);
  RunLabel label{run, (run - 1) / scenario.replications + 1, setting.baseline + 1, seed_of(run), setting.axis_values};
  if (const std::optional<TraceInfo>& head = setting.scenario->workload.head) label.named_threads = head->named_threads;
  return label;
}

Trial Plan::trial_of(std::uint64_t run) const {
  const Setting& setting = setting_of(run);
  return {setting.config, {setting.scenario, &setting.scenario->workload}, seed_of(run)};
}

Plan make_plan(const ScenarioFile& file, const StudyDesign& design) {
  Plan plan{.scenario = file.read(), .manifest = {.study = design.study}};
  std::erase_if(plan.scenario.baseline,
                [&](const auto& entry) { return std::ranges::count(design.absent_axes, entry.first) > 0; });
  const Grid grid(plan.scenario, design.axes, file.root());
  SweptSettings swept = make_settings(file, grid, design, plan.manifest.study);
  plan.settings = std::move(swept.settings);
  plan.warnings = std::move(swept.warnings);
  fill_manifest(plan, file, grid.names(), design.needed_tables);

  const bool reads_again = plan.manifest.runs > 1 || plan.needs_minimum_heap();
  for (const Setting& setting : plan.settings) setting.scenario->workload.require_readable(reads_again);
  for (const Setting& setting : plan.settings) {
    add_caveats(plan.manifest.study, plan.traces.before_runs(setting, !setting.awaits_minimum_heap()));
  }
  return plan;
}

}  // namespace gcsim
