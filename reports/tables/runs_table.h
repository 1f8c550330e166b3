#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "reports/tables/finished_run.h"
#include "reports/tables/table.h"

namespace gcsim {

// The columns of runs.csv other than the axes, which follow `collector`, and the measures, which follow `outcome`.
class RunsTable : public Table<FinishedRun> {
  using Row = FinishedRun;

  template <auto Member>
  static constexpr auto kStreak = [](const Row& r) {
    return r.measures.locked_in() ? std::optional{r.measures.longest_streak.*Member} : std::nullopt;
  };

  static std::string list_collectors();

 public:
  RunsTable();

  // The whole table, to write.
  [[nodiscard]] Table<Row> with_axes(std::span<const std::string> axes) const;
  // These columns and then the measures, to read.
  [[nodiscard]] Table<Row> with_measures_last() const;

  // clang-format off
  Count run = add("run", [](const Row& r) { return r.label.run; },
      "From 1. Every other table's `run` refers to it.", InLog::always);
  Count setting = add("setting", [](const Row& r) { return r.label.setting; },
      "From 1. The replications of a setting share it.", InLog::always);
  Count seed = add("seed", [](const Row& r) { return r.label.seed; },
      "Of the generated workload.");
  Of<CollectorKind> collector = add("collector", [](const Row& r) { return r.setup.collector; },
      list_collectors(), InLog::with_collector);
  Of<Outcome> outcome = add("outcome", [](const Row& r) { return r.measures.outcome; },
      "`completed` or `out_of_memory`. The JVM of a real log may have gone on after it ran out.", InLog::always);

  Count lock_in_gc = add("lock_in_gc", kStreak<&ForcedStreak::first_gc>,
      "In a run that locked in, the first collection of its longest streak.", InLog::with_verdicts);
  Of<Rule> lock_in_rule = add("lock_in_reason", kStreak<&ForcedStreak::rule>,
      "The [rule](#rules) of that streak's last collection.", InLog::with_verdicts);
  Of<Bytes> lock_in_old_room = add("lock_in_old_room", kStreak<&ForcedStreak::old_room>,
      "The room that the rule found.", InLog::with_verdicts);
  Of<Bytes> lock_in_avg_promoted = add("lock_in_avg_promoted", kStreak<&ForcedStreak::average>,
      "The promotion average after that collection. Empty if a real log shows the refusals but not what led to them.",
      InLog::with_verdicts);
  Of<Bytes> lock_in_deviation = add("lock_in_deviation", kStreak<&ForcedStreak::deviation>,
      "Its deviation.", InLog::with_verdicts);
  Of<bool> overhead_limit_exceeded = add("overhead_limit_exceeded",
      [](const Row& r) { return r.measures.overhead_limit_exceeded; },
      "1 if the OutOfMemoryError was \"GC overhead limit exceeded\".", InLog::with_out_of_memory_error);
  Of<Bytes> max_heap = add("max_heap", [](const Row& r) { return r.max_heap(); },
      "The heap's limit.", InLog::with_heap_limit);
  Of<Bytes> max_old = add("max_old", [](const Row& r) { return r.setup.geometry.old.max; },
      "The old generation's limit. Under G1 that is the heap's.", InLog::with_sizes);
  Of<Bytes> final_old_available = add("final_old_available",
      [](const Row& r) { return r.measures.final_old_available; },
      "What the last collection left of it.", InLog::always);
  Of<unsigned> promotion_weight = add("promotion_weight", [](const Row& r) { return r.promotion_weight(); },
      "`CMSExpAvgFactor` under CMS, `AdaptiveSizePolicyWeight` under Serial and Parallel.", InLog::always);
  Of<unsigned> promoted_padding = add("promoted_padding", [](const Row& r) { return only_if(r.promotion_weight().has_value(), r.setup.flags.promoted_padding); },
      "`PromotedPadding`.", InLog::always);
  Count baseline_setting = add("baseline_setting", [](const Row& r) { return r.label.baseline_setting; },
      "What `summary.csv` compares its setting with.", InLog::always);
  Of<std::string> estimator = add("estimator", [](const Row& r) { return r.estimator(); },
      "`hotspot`, or [another promotion estimator](new-estimator.md) and its parameters, with blanks between them.",
      InLog::always);
  Count soft_ref_ms_per_mb = added_later(add("soft_ref_ms_per_mb",
      [](const Row& r) { return r.setup.flags.soft_ref_lru_policy_ms_per_mb; },
      "`SoftRefLRUPolicyMSPerMB`.", InLog::with_soft_reference_policy));

  Of<unsigned> jdk = added_later(add("jdk", [](const Row& r) { return r.source().only_jdk(); },
      "The major version that was simulated, or that wrote the log. Empty if the log does not tell.", InLog::always));
  Of<unsigned> earliest_jdk = added_later(add("earliest_jdk", [](const Row& r) { return r.source().earliest_jdk; },
      "The earliest that it can have been.", InLog::always));
  Of<unsigned> latest_jdk = added_later(add("latest_jdk", [](const Row& r) { return r.source().latest_jdk; },
      "The latest. Empty if there is no limit.", InLog::always));
  Of<unsigned> rules_jdk = added_later(add("rules_jdk", [](const Row& r) { return r.source().rules_jdk; },
      "The JDK by whose [rules](log-verdicts.md#the-rules-of-each-jdk) the promotion average was asked and sampled; 8 "
      "stands for 6 and 7 too. Empty if gcsim lacks those of a log's JDK.", InLog::with_verdicts));
  Of<Duration> longest_observed = added_later(add("longest_observed",
      [](const Row& r) { return r.source().longest_observed; },
      "The longest stretch of which every pause is known: the whole run, unless a real log begins late or has gaps.",
      InLog::with_time_stamps));
  Of<std::string> layout = added_later(add("layout", [](const Row& r) { return r.layout(); },
      "Of [objects](jdks.md#object-layouts): `default`, `compact headers`, `uncompressed pointers` and so on."));
  Of<bool> lock_in_ended = added_later(add("lock_in_ended",
      [](const Row& r) { return only_if(r.measures.locked_in(), !r.measures.ends_locked_in); },
      "In a run that locked in, 1 if it was no longer in such a streak at its end.", InLog::with_verdicts));
  // clang-format on
};

extern const RunsTable kRuns;

}  // namespace gcsim
