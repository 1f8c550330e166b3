#include "reports/explain/explained_run.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/collectors/generational/promotion_policy.h"
#include "model/config/collector_descriptor.h"
#include "model/config/flag_readers.h"
#include "model/events/logged_rules.h"
#include "model/events/records.h"
#include "reports/tables/settings.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

std::string name_run(const StudyInfo& study, const RunRow& run) {
  std::vector<std::string> axes = study.axes;
  if (std::ranges::count(axes, collector_axis()) == 0 && run.has(kRuns.collector))
    axes.insert(axes.begin(), collector_axis());
  const std::string name = fmt::format("run {}", run.run());
  return axes.empty() ? name : fmt::format("{} ({})", name, describe_setting(run, axes));
}

// Where the table does not say, or not closely, a log's collector and causes are some JDKs' only.
JdkSpan jdks_of(const RunRow& run, CollectionRows collections, bool is_log) {
  JdkSpan span = is_log ? JdkSpan{} : JdkSpan{7, 8};
  if (const std::optional<unsigned> earliest = run[kRuns.earliest_jdk]) {
    span = {*earliest, run[kRuns.latest_jdk].value_or(JdkSpan::kNoEnd)};
  }
  const auto narrow = [&](JdkSpan to) {
    if (to.first <= span.last && span.first <= to.last) {
      span = {std::max(span.first, to.first), std::min(span.last, to.last)};
    }
  };
  narrow({.last = run.collector()->jdks.last});  // A log may be of an earlier JDK than is modelled.
  for (const CollectionRow& row : collections) {
    const Named<GcCause> cause = row.get(kCollections.cause);
    if (cause == GcCause::metadata_threshold) narrow(kJdksWithMetaspace);
    if (cause == GcCause::permanent_generation_full || operands_of(row)[operand::kMetadataCapacity]) {
      narrow(kJdksWithPermanentGeneration);
    }
  }
  return span;
}

double most_young_used(CollectionRows collections) {
  double most = 0;
  for (const CollectionRow& row : collections) most = std::max(most, young_before(row));
  return most;
}

}  // namespace

ExplainedRun::ExplainedRun(const StudyInfo& study, const RunRow& run, RunDetails rows,
                           const PolicyAdvisor& policy_advisor)
    : RunDetails(rows),
      row(run),
      advisor(policy_advisor),
      name(name_run(study, run)),
      collector(run.collector()),
      is_log(study.kind == StudyKind::log),
      jdks(jdks_of(run, collections, is_log)),
      rules(promotion_rules_of(run[kRuns.rules_jdk].value_or(kDefaultJdk.promotion_rules.jdk))),
      old_limit(run.number_or_zero(kRuns.max_old)),
      heap_limit(run.number_or_zero(kRuns.max_heap)),
      heap_limit_is_stated(heap_limit > 0),
      is_fitted(std::ranges::count(study.cost_sources, CostSource::fit) > 0) {
  if (collector->has_regions) {
    heap_limit = old_limit = std::max(heap_limit, old_limit);
    return;
  }
  // A log may state the heap's limit, but not its split. Eden is at least a third of the young generation.
  const double young_seen = most_young_used(collections);
  if (is_log && young_limit() > 3 * young_seen) heap_limit_is_stated = false;
  if (!heap_limit_is_stated) heap_limit = old_limit + young_seen;
}

double ExplainedRun::heap_at(const CollectionRow& collection) const {
  return std::max(heap_limit, collection.number_or_zero(kCollections.heap_capacity));
}

bool ExplainedRun::collector_reads(FlagField flag) const {
  JvmSetup setup;
  setup.collector = collector;
  return gcsim::collector_reads(setup, flag_of(flag));
}

bool ExplainedRun::samples_full_collections() const {
  return rules.serial_samples_full_collections && collector->promotion_policy == &kTenuredPromotionPolicy;
}

bool ExplainedRun::shares_references_by_default() const {
  if (collector->has_regions) return collector->jdks.covers(jdks);
  return collector->promotion_policy == &kScavengePromotionPolicy &&
         nearest_jdk(jdks.first).startup.parallel_shares_references;
}

Sentences ExplainedRun::how_to_log_sizes() const {
  const auto has_sizes = [](const CollectionRow& each) { return each.has(kCollections.old_after); };
  if (std::ranges::any_of(collections, has_sizes)) return {};
  return {"Log with -XX:+PrintGCDetails.", "Log with -Xlog:gc*:file=gc.log."};
}

std::string ExplainedRun::tried(std::string advice, const std::vector<Remedy>& remedies, std::string otherwise,
                                RemedyAim aim) const {
  if (tester == nullptr || remedies.empty() || fit_for(jdks, {advice}).empty() || !tester->is_able()) return advice;
  std::vector<std::string> steps;
  for (const Remedy& each : remedies) {
    if (std::optional<std::string> step = tester->helpful_step(each, aim)) steps.push_back(std::move(*step));
  }
  if (steps.size() == remedies.size()) return advice;
  return paragraph_for(jdks,
                       {steps.empty() ? "" : fmt::format("Try {}.", readable_list(steps, "or")), std::move(otherwise)});
}

double young_before(const CollectionRow& collection) {
  return collection.number_or_zero(kCollections.eden_before) + collection.number_or_zero(kCollections.survivor_before);
}

double young_after(const CollectionRow& collection) {
  return collection.number_or_zero(kCollections.eden_after) + collection.number_or_zero(kCollections.survivor_after);
}

std::string name_in_log(const CollectionRow& collection) {
  const std::optional<std::uint64_t> number = collection[kCollections.log_gc];
  return number ? fmt::format(", the log's GC({})", *number) : "";
}

Rule known_rule(Named<Rule> named) {
  if (const std::optional<Rule> found = find_rule(named.name)) return *found;
  throw InputError(fmt::format("this gcsim knows no rule \"{}\"", named.name));
}

Rule rule_of(const CollectionRow& collection) { return known_rule(collection.get(kCollections.rule)); }
Rule rule_of(const CycleRow& cycle) { return known_rule(cycle.get(kCycles.rule)); }

}  // namespace gcsim
