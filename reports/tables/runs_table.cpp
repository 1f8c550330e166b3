#include "reports/tables/runs_table.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "model/config/estimator_flags.h"
#include "model/stats/gc_stats.h"
#include "reports/promotion/jdk_rules.h"
#include "reports/tables/csv.h"
#include "reports/tables/table_names.h"

namespace gcsim {
namespace {

using namespace std::chrono_literals;
using Run = FinishedRun;

template <class T>
auto total(T RunTotals::*member) {
  return [member](const Run& r) { return r.totals.*member; };
}

template <class T>
auto recorded(T RunRecord::*member) {
  return [member](const Run& r) { return r.record.*member; };
}

std::optional<Percent> as_percent(std::optional<double> share) {
  return share ? std::optional{Percent{100 * *share}} : std::nullopt;
}

std::optional<double> paused_share(const Run& r) {
  const Duration observed = r.record.end - r.record.unobserved;
  return only_if(observed > 0ns, to_seconds(r.totals.paused) / to_seconds(std::max(observed, 1ns)));
}

LogLabel log_label_of(const Run& r) {
  const unsigned simulated = r.setup.jdk.version;
  return r.label.log.value_or(LogLabel{simulated, simulated, kRulesOfJdk8.jdk, r.record.end});
}

void add_identity(Table<Run>& t, std::span<const std::string> axes) {
  t.add(
      "run", [](const Run& r) { return r.label.run; }, "From 1. Every other table's `run` refers to it.");
  t.add(
      "setting", [](const Run& r) { return r.label.setting; }, "From 1. The replications of a setting share it.");
  t.add(
      "seed", [](const Run& r) { return r.label.seed; }, "Of the generated workload.");
  t.add(
      "collector", [](const Run& r) { return r.setup.collector; }, "`serial`, `parallel` or `cms`.");
  for (std::size_t i = 0; i < axes.size(); ++i) {
    if (axes[i] == "seed" || axes[i] == "collector" || axes[i] == "jdk") continue;
    t.add(
        axes[i], [i](const Run& r) { return as_cell_text(r.label.axis_values[i]); },
        "A column for each axis, under its name, with the value as the scenario gives it.");
  }
  t.add("outcome", recorded(&RunRecord::outcome),
        "`completed` or `out_of_memory`. The JVM of a real log may have gone on after it ran out.");
}

void add_counts(Table<Run>& t) {
  t.add("young_collections", total(&RunTotals::young_collections), "Those that succeeded.");
  t.add("full_collections", total(&RunTotals::full_collections), "For any reason.");
  t.add("forced_full_collections", total(&RunTotals::forced_full_collections),
        "Those that the promotion average forced.");
  t.add("unexplained_full_collections", total(&RunTotals::unexplained_full_collections),
        "Those of a real log that nothing in it accounts for, or that could not be judged.");
  t.add("promotion_failures", total(&RunTotals::promotion_failures), "Young collections that failed.");
  t.add("no_block_failures", total(&RunTotals::no_block_failures), "Those that had room, but no block large enough.");
  t.add("cms_cycles", total(&RunTotals::cycles), "Concurrent cycles that began.");
  t.add("concurrent_mode_failures", total(&RunTotals::concurrent_mode_failures),
        "Collections that took over from one.");
  t.add(
      "locked_in", [](const Run& r) { return r.totals.locked_in(); },
      fmt::format("1 if the average forced {} full collections in a row.", kLockInLength));
  t.add(
      "longest_forced_streak", [](const Run& r) { return r.totals.longest_streak.length; },
      "The most that it forced in a row.");
}

void add_volumes(Table<Run>& t) {
  const auto copies = [](Bytes CopyVolumes::*member) {
    return [member](const Run& r) { return r.totals.copies.*member; };
  };
  const auto tlabs = [](Bytes TlabCounters::*member) {
    return [member](const Run& r) { return r.totals.tlabs.*member; };
  };
  const auto mark_cons = [](const Run& r) -> std::optional<double> {
    if (r.record.allocated == Bytes{}) return std::nullopt;
    const CopyVolumes& moved = r.totals.copies;
    const Bytes handled = moved.copied + moved.promoted_aged + moved.promoted_overflowed + r.totals.marked;
    return std::round(1e9 * static_cast<double>(handled.count) / static_cast<double>(r.record.allocated.count)) / 1e9;
  };
  t.add("allocated_objects", recorded(&RunRecord::allocated_objects), "By the program.");
  t.add("allocated", recorded(&RunRecord::allocated), "Their size.");
  t.add("pretenured", recorded(&RunRecord::pretenured), "The part allocated directly in the old generation.");
  t.add("copied", copies(&CopyVolumes::copied), "To survivor spaces, by the young collections that succeeded.");
  t.add("promoted", total(&RunTotals::promoted), "The old generation's growth in those collections.");
  t.add("promoted_aged", copies(&CopyVolumes::promoted_aged), "The part that had reached the tenuring threshold.");
  t.add("promoted_overflowed", copies(&CopyVolumes::promoted_overflowed),
        "The part that found no room in a survivor space.");
  t.add("promoted_dead", total(&RunTotals::promoted_dead),
        "The part that was dead already. Needs `measure_dead_promotions`.");
  t.add("marked", total(&RunTotals::marked), "Found alive by full collections and CMS cycles.");
  t.add("mark_cons_ratio", mark_cons, "Objects' bytes copied, promoted or marked, for each byte allocated.");
  t.add(
      "tlab_waste", [](const Run& r) { return r.totals.tlabs.waste(); },
      "The next three together, up to the last collection.");
  t.add("tlab_gc_waste", tlabs(&TlabCounters::gc_waste), "Left in TLABs when collections began.");
  t.add("tlab_slow_waste", tlabs(&TlabCounters::slow_waste), "Left in TLABs that the runtime discarded.");
  t.add("tlab_fast_waste", tlabs(&TlabCounters::fast_waste), "Left in TLABs that compiled code discarded.");
  t.add("survivor_buffer_waste", copies(&CopyVolumes::survivor_buffer_waste),
        "Filler in survivor spaces' copy buffers.");
  t.add("old_buffer_waste", copies(&CopyVolumes::old_buffer_waste), "Filler and rounding in the old generation.");
}

void add_times(Table<Run>& t) {
  const auto throughput = [](const Run& r) {
    const std::optional<double> paused = paused_share(r);
    return as_percent(paused ? std::optional{1 - *paused} : std::nullopt);
  };
  t.add("elapsed", recorded(&RunRecord::end), "Virtual time from the JVM's start to the program's end.");
  t.add("pause_total", total(&RunTotals::paused), "The part of it in which the program was stopped.");
  t.add(
      "gc", [](const Run& r) { return as_percent(paused_share(r)); }, "That part as a share.");
  t.add("throughput", throughput, "The rest.");
  t.add("gc_cpu", recorded(&RunRecord::gc_cpu), "The time of all GC threads, concurrent ones included.");
}

void add_pauses(Table<Run>& t) {
  for (const PauseKind kind : {PauseKind::young, PauseKind::full, PauseKind::initial_mark, PauseKind::remark}) {
    const auto index = static_cast<std::size_t>(kind);
    t.add(
        fmt::format("{}_pauses", name_of(kind)),
        [index](const Run& r) -> std::uint64_t { return r.sorted_pauses[index].size(); },
        fmt::format("Pauses of the kind `{}`.", name_of(kind)));
    for (const unsigned percent : {50, 75, 95, 99, 100}) {
      t.add(
          fmt::format("{}_pause_{}", name_of(kind), percent == 100 ? "max" : fmt::format("p{}", percent)),
          [index, percent](const Run& r) { return percentile(r.sorted_pauses[index], percent); },
          percent == 100 ? "The longest." : fmt::format("Their {}th percentile.", percent));
    }
  }
}

std::optional<Duration> longest_pause(const Run& r) {
  if (r.totals.pauses.empty()) return std::nullopt;
  return std::ranges::max(r.totals.pauses, {}, &PauseRecord::length).length;
}

void add_utilization(Table<Run>& t) {
  constexpr std::array<std::pair<std::string_view, Duration>, 4> kWindows{
      {{"10ms", 10ms}, {"100ms", 100ms}, {"1s", 1s}, {"10s", 10s}}};
  for (const auto& [name, length] : kWindows) {
    t.add(
        fmt::format("mmu_{}", name),
        [window = length](const Run& r) { return as_percent(r.utilization.minimum(window)); },
        fmt::format("The program's least share of any {}.", name));
    t.add(
        fmt::format("bmu_{}", name),
        [window = length](const Run& r) { return as_percent(r.utilization.bounded(window)); },
        "The same, of any window at least that long.");
  }
}

void add_context(Table<Run>& t) {
  const auto streak = [](auto ForcedStreak::*member) {
    return [member](const Run& r) {
      return r.totals.locked_in() ? std::optional{r.totals.longest_streak.*member} : std::nullopt;
    };
  };
  t.add("lock_in_gc", streak(&ForcedStreak::first_gc),
        "In a run that locked in, the first collection of its longest streak.");
  t.add(
      "lock_in_reason",
      [](const Run& r) { return only_if(r.totals.locked_in(), info_of(r.totals.longest_streak.rule).name); },
      "The [rule](#rules) of that streak's last collection.");
  t.add("lock_in_old_room", streak(&ForcedStreak::old_room), "The room that the rule found.");
  t.add(
      "lock_in_avg_promoted", streak(&ForcedStreak::average),
      "The promotion average after that collection. Empty if a real log shows the refusals but not what led to them.");
  t.add("lock_in_deviation", streak(&ForcedStreak::deviation), "Its deviation.");
  t.add("overhead_limit_exceeded", recorded(&RunRecord::overhead_limit_exceeded),
        "1 if the OutOfMemoryError was \"GC overhead limit exceeded\".");
  t.add(
      "max_heap",
      [](const Run& r) {
        return r.label.log ? r.setup.flags.max_heap_size : r.setup.geometry.young.max + r.setup.geometry.old.max;
      },
      "Both generations' limits.");
  t.add(
      "max_old", [](const Run& r) { return r.setup.geometry.old.max; }, "The old generation's limit.");
  t.add("final_old_available", total(&RunTotals::final_old_available), "What the last collection left of it.");
  t.add(
      "promotion_weight", [](const Run& r) { return r.setup.flags.*weight_flag(r.setup.collector); },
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

FinishedRun::FinishedRun(const RunLabel& run_label, const JvmSetup& jvm_setup, const RunRecord& run_record,
                         const RunTotals& run_totals)
    : label(run_label),
      setup(jvm_setup),
      record(run_record),
      totals(run_totals),
      utilization(totals.pauses, record.end, label.log ? label.log->longest_observed : Duration::max()) {
  for (const PauseRecord& pause : totals.pauses)
    sorted_pauses[static_cast<std::size_t>(pause.kind)].push_back(pause.length);
  for (std::vector<Duration>& lengths : sorted_pauses) std::ranges::sort(lengths);
}

RunsTable::RunsTable(std::span<const std::string> axes)
    : table(kRunsFile, "A row for each simulation. [Statistics](statistics.md) defines the measures.") {
  add_identity(table, axes);
  const std::size_t first_measure = table.info().columns.size();
  add_counts(table);
  add_volumes(table);
  add_times(table);
  add_pauses(table);
  add_utilization(table);
  table.add("pause_max", longest_pause, "The longest pause of any kind.");
  for (const ColumnInfo& column : std::span(table.info().columns).subspan(first_measure))
    measures.push_back(column.name);
  add_context(table);
  add_source(table);
}

}  // namespace gcsim
