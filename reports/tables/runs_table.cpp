#include "reports/tables/runs_table.h"

#include "model/config/estimator_flags.h"
#include "model/config/jdks/jdks.h"
#include "model/stats/gc_stats.h"
#include "reports/measures/measures.h"
#include "reports/tables/csv.h"
#include "reports/tables/table_names.h"

namespace gcsim {
namespace {

using Run = FinishedRun;

template <class Get>
auto measured(Get member) {
  return [member](const Run& r) { return r.measures.*member; };
}

LogLabel log_label_of(const Run& r) {
  const unsigned simulated = r.setup.jdk.version;
  return r.label.log.value_or(LogLabel{simulated, simulated, kDefaultJdk.promotion_rules.jdk, r.measures.end});
}

void add_identity(Table<Run>& t, std::span<const std::string> axes) {
  t.add(
      "run", [](const Run& r) { return r.label.run; }, "From 1. Every other table's `run` refers to it.");
  t.add(
      "setting", [](const Run& r) { return r.label.setting; }, "From 1. The replications of a setting share it.");
  t.add(
      "seed", [](const Run& r) { return r.label.seed; }, "Of the generated workload.");
  t.add(
      "collector", [](const Run& r) { return r.setup.collector->name; }, "`serial`, `parallel` or `cms`.");
  for (std::size_t i = 0; i < axes.size(); ++i) {
    if (axes[i] == "seed" || axes[i] == "collector" || axes[i] == "jdk") continue;
    t.add(
        axes[i], [i](const Run& r) { return as_cell_text(r.label.axis_values[i]); },
        "A column for each axis, under its name, with the value as the scenario gives it.");
  }
  t.add("outcome", measured(&RunRecord::outcome),
        "`completed` or `out_of_memory`. The JVM of a real log may have gone on after it ran out.");
}

void add_context(Table<Run>& t) {
  const auto streak = [](auto ForcedStreak::*member) {
    return [member](const Run& r) {
      return r.measures.locked_in() ? std::optional{r.measures.longest_streak.*member} : std::nullopt;
    };
  };
  t.add("lock_in_gc", streak(&ForcedStreak::first_gc),
        "In a run that locked in, the first collection of its longest streak.");
  t.add(
      "lock_in_reason",
      [](const Run& r) { return only_if(r.measures.locked_in(), r.measures.longest_streak.rule->name); },
      "The [rule](#rules) of that streak's last collection.");
  t.add("lock_in_old_room", streak(&ForcedStreak::old_room), "The room that the rule found.");
  t.add(
      "lock_in_avg_promoted", streak(&ForcedStreak::average),
      "The promotion average after that collection. Empty if a real log shows the refusals but not what led to them.");
  t.add("lock_in_deviation", streak(&ForcedStreak::deviation), "Its deviation.");
  t.add("overhead_limit_exceeded", measured(&RunRecord::overhead_limit_exceeded),
        "1 if the OutOfMemoryError was \"GC overhead limit exceeded\".");
  t.add(
      "max_heap",
      [](const Run& r) {
        return r.label.log ? r.setup.flags.max_heap_size : r.setup.geometry.young.max + r.setup.geometry.old.max;
      },
      "Both generations' limits.");
  t.add(
      "max_old", [](const Run& r) { return r.setup.geometry.old.max; }, "The old generation's limit.");
  t.add("final_old_available", measured(&RunMeasures::final_old_available), "What the last collection left of it.");
  t.add(
      "promotion_weight", [](const Run& r) { return r.setup.flags.*r.setup.collector->promotion_weight; },
      "`CMSExpAvgFactor` under CMS, otherwise `AdaptiveSizePolicyWeight`.");
  t.add(
      "promoted_padding", [](const Run& r) { return r.setup.flags.promoted_padding; }, "`PromotedPadding`.");
  t.add(
      "baseline_setting", [](const Run& r) { return r.label.baseline_setting; },
      "What `summary.csv` compares its setting with.");
  t.add(
      "estimator", [](const Run& r) { return spell_estimator(r.setup.flags); },
      "`hotspot`, or [another promotion estimator](new-estimator.md) and its parameters, with blanks between them.");
  t.add(
      "soft_ref_ms_per_mb", [](const Run& r) { return r.setup.flags.soft_ref_lru_policy_ms_per_mb; },
      "`SoftRefLRUPolicyMSPerMB`.");
}

void add_source(Table<Run>& t) {
  t.add(
      "jdk",
      [](const Run& r) {
        const LogLabel log = log_label_of(r);
        return only_if(log.latest_jdk == log.earliest_jdk, log.earliest_jdk);
      },
      "The major version that was simulated, or that wrote the log. Empty if the log does not tell.");
  t.add(
      "earliest_jdk", [](const Run& r) { return log_label_of(r).earliest_jdk; }, "The earliest that it can have been.");
  t.add(
      "latest_jdk", [](const Run& r) { return log_label_of(r).latest_jdk; }, "The latest. Empty if there is no limit.");
  t.add(
      "rules_jdk", [](const Run& r) { return log_label_of(r).rules_jdk; },
      "The JDK by whose [rules](log-verdicts.md#the-rules-of-each-jdk) the promotion average was asked and sampled; 8 "
      "stands for 6 and 7 too. Empty if gcsim lacks those of a log's JDK.");
  t.add(
      "longest_observed", [](const Run& r) { return log_label_of(r).longest_observed; },
      "The longest stretch of which every pause is known: the whole run, unless a real log begins late or has gaps.");
}

}  // namespace

RunsTable::RunsTable(std::span<const std::string> axes)
    : table(kRunsFile, "A row for each simulation. [Statistics](statistics.md) defines the measures.") {
  add_identity(table, axes);
  for (const AnyMeasure& measure : kMeasures.all()) {
    table.add(
        measure.name, [&measure](const Run& r) { return measure.value(r.measures); }, measure.meaning);
  }
  add_context(table);
  add_source(table);
}

}  // namespace gcsim
