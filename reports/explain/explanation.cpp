#include "reports/explain/explanation.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/input_error.h"
#include "model/events/records.h"
#include "reports/explain/advice.h"
#include "reports/explain/long_pauses.h"
#include "reports/explain/region_remedies.h"
#include "reports/explain/region_troubles.h"
#include "reports/explain/remedies.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

// Of the row that has this number.
template <class Row>
std::size_t index_in(std::span<const StoredRow<Row>> rows, Column<Row, std::uint64_t> column, std::uint64_t number,
                     std::string_view noun, const RunRow& run) {
  const auto found = std::ranges::find(rows, number, [&](const StoredRow<Row>& row) { return row.get(column); });
  if (found != rows.end()) return static_cast<std::size_t>(found - rows.begin());
  throw InputError(rows.empty()
                       ? fmt::format("run {} has no {}s", run.run(), noun)
                       : fmt::format("run {} has no {} {}; expected 1 to {}", run.run(), noun, number, rows.size()));
}

// A log without time stamps does not say when.
std::string describe_times(std::optional<Duration> start, Duration length) {
  const std::string took = "took " + readable_duration(length);
  return start ? fmt::format("began at {} and {}", readable_duration(*start), took) : took;
}

// Empty for a count.
std::string readable_operand(Operand which, double number) {
  if (which.name.ends_with(kUnitSuffix<Duration>)) return readable_time(number);
  if (which.name.ends_with(kUnitSuffix<Bytes>)) return readable_size(number);
  return which.name.ends_with("_bytes_per_s") ? readable_size(number) + "/s" : "";
}

std::string describe_rule(const Rule rule, const Operands& operands, std::string_view heading = "Rule") {
  std::vector<std::vector<std::string>> lines;
  for (const Operand each : rule->operands) {
    const std::optional<std::uint64_t> value = operands[each];
    if (!value) continue;
    lines.push_back({"", std::string(each.name), std::to_string(*value), readable_operand(each, as_number(*value))});
  }
  return '\n' + wrapped(fmt::format("{} {}: {}", heading, rule->name, rule->meaning)) + aligned(lines, 2);
}

std::string bullets(std::string_view heading, const std::vector<std::string>& items) {
  std::string text = items.empty() ? "" : wrapped(std::string(heading));
  for (const std::string& item : items) text += wrapped("  * " + item, "    ");
  return text;
}

std::string section(std::string_view heading, const std::vector<std::string>& items) {
  return items.empty() ? "" : '\n' + bullets(heading, items);
}

constexpr std::string_view kRemedies = "What would have changed it:";
constexpr std::string_view kLongPauses = "Long pauses:";

// With other diagnoses, what would have changed this one decision only puts the next off.
bool lies_in_its_rule(Diagnosis diagnosis) {
  return diagnosis == Diagnosis::requested || diagnosis == Diagnosis::uncommitted ||
         diagnosis == Diagnosis::large_object || diagnosis == Diagnosis::overcautious || diagnosis == Diagnosis::filled;
}

std::string describe_remedies(const ExplainedRun& run, std::size_t index) {
  const CollectionRow& row = run.collections[index];
  if (run.collector->has_regions) {
    return section(kRemedies, fit_for(run.jdks, remedies_in_regions(run, row, rule_of(row), operands_of(row))));
  }
  auto [remedies, caveat] = run.advisor.alternatives_at(run, index);
  std::ranges::move(remedies_for(rule_of(row), operands_of(row), run.rules), std::back_inserter(remedies));
  return section(kRemedies, fit_for(run.jdks, std::move(remedies))) + (caveat.empty() ? "" : '\n' + wrapped(caveat));
}

std::string describe_step(const CollectionRow& row) {
  if (row[kCollections.step] == CycleStep::concurrent_start) return ", and started a cycle";
  return row[kCollections.step] == CycleStep::prepare_mixed ? ", the last before the mixed ones" : "";
}

// Empty unless it was a collection of regions.
std::string describe_regions(const CollectionRow& row) {
  const CollectionsTable& c = kCollections;
  std::vector<std::string> said;
  if (const auto predicted = row[c.predicted_pause])
    said.push_back(fmt::format("G1 had predicted {}.", readable_duration(*predicted)));
  std::vector<std::string> changes;
  for (const auto& [kind, count] : {std::pair{"eden", c.eden_regions},
                                    {"survivor", c.survivor_regions},
                                    {"old", c.old_regions},
                                    {"humongous", c.humongous_regions}}) {
    if (row.has(count.before) && row.has(count.after))
      changes.push_back(fmt::format("{} {} to {}", kind, row.get(count.before), row.get(count.after)));
  }
  if (!changes.empty()) {
    said.push_back(fmt::format("Regions{}: {}.",
                               row.has(c.region_size) ? " of " + readable_bytes(row.get(c.region_size)) : "",
                               fmt::join(changes, ", ")));
  }
  if (const auto count = row.get(c.failed_regions))
    said.push_back(fmt::format("It could not empty {}.", counted(count, "region")));
  if (const auto count = row.get(c.humongous_reclaimed))
    said.push_back(fmt::format("It freed {}.", counted(count, "humongous object")));
  return said.empty() ? "" : wrapped(fmt::to_string(fmt::join(said, " ")));
}

// One of the further decisions at a collection of regions, if the row has it.
std::string describe_decision(const ExplainedRun& run, const CollectionRow& row, CollectionsTable::OfReason reason,
                              const std::string& outcome) {
  if (!row.has(reason.rule)) return "";
  const Rule rule = known_rule(row.get(reason.rule));
  const Operands operands = row.get(reason.operands);
  return describe_rule(rule, operands, outcome + ", by the rule") +
         bullets("To change that:", fit_for(run.jdks, remedies_in_regions(run, row, rule, operands)));
}

std::string describe_threshold(const ExplainedRun& run, const CollectionRow& row) {
  const std::optional<Bytes> threshold = row[kCollections.marking_threshold];
  return describe_decision(run, row, kCollections.marking_threshold_reason,
                           fmt::format("Collection {} set the threshold for marking{}", row.get(kCollections.gc),
                                       threshold ? " to " + readable_bytes(*threshold) : ""));
}

std::string describe_decisions(const ExplainedRun& run, const CollectionRow& row) {
  const CollectionsTable& c = kCollections;
  std::string text;
  if (row.get(c.promotion_failed)) text = section("Against the failure:", fit_for(run.jdks, remedies_for_failure(run)));
  const std::optional<std::uint64_t> old = row[c.old_regions_collected];
  text += describe_decision(run, row, c.old_choice, "It took " + (old ? counted(*old, "old region") : "old regions"));
  const std::optional<Bytes> eden = row[c.eden_capacity];
  text += describe_decision(run, row, c.young_length,
                            eden ? "It gave the next eden " + readable_bytes(*eden) : "It sized the next eden");
  return text + describe_threshold(run, row);
}

std::string tally(const ExplainedRun& run, std::string_view heading, Column<CollectionRecord, Rule> column) {
  std::map<std::string, std::uint64_t> counts;
  for (const CollectionRow& row : run.collections) {
    if (row.has(column)) ++counts[reason_in_words(known_rule(row.get(column)), row.get(kCollections.cause).name)];
  }
  return counts.empty() ? "" : fmt::format("\n{}\n{}", heading, ranked_counts(counts));
}

std::string tallies_in_regions(const ExplainedRun& run) {
  return tally(run, "Why G1 collected:", kCollections.rule) +
         tally(run, "What set the size of eden:", kCollections.young_length.rule) +
         tally(run, "What set the number of old regions in a pause:", kCollections.old_choice.rule) +
         tally(run, "What set the threshold for marking:", kCollections.marking_threshold_reason.rule);
}

// Must follow all the advice.
std::string describe_trials(const ExplainedRun& run) {
  const std::string summary = run.tester != nullptr ? run.tester->summary() : "";
  return summary.empty() ? "" : '\n' + summary;
}

std::string on_numbering(const ExplainedRun& run) {
  if (run.collections.empty() || !run.collections.front().has(kCollections.log_gc)) return "";
  return "N is not the log's GC(n); collections.csv has both, as gc and log_gc.";
}

std::string next_steps(const ExplainedRun& run) {
  Sentences said{"--gc N explains one collection.", on_numbering(run)};
  if (const Sentences how = run.how_to_log_sizes(); run.is_log && !how.empty()) {
    said.emplace_back("This log has too little detail for `gcsim fit` or `gcsim tune` to try the advice.");
    said.insert(said.end(), how.begin(), how.end());
  } else if (run.tester == nullptr) {
    said.emplace_back(
        run.is_log
            ? "To try the advice, `gcsim fit` the log and give the result to --scenario; `gcsim tune` searches further."
            : "Another run shows what a change does.");
  }
  return wrapped(paragraph_for(run.jdks, std::move(said)));
}

// What a cycle left to the mixed pauses.
std::string describe_yield(const CycleRow& cycle) {
  if (cycle[kCycles.outcome] == CycleOutcome::undone) {
    return " Its first pause left the heap under the threshold for marking, so nothing was marked.";
  }
  std::vector<std::string> deeds;
  if (const auto count = cycle[kCycles.freed_regions]) deeds.push_back("freed " + counted(*count, "region"));
  if (const auto count = cycle[kCycles.candidate_regions])
    deeds.push_back(fmt::format("left {} to mixed pauses", counted(*count, "region")));
  if (const auto count = cycle.get(kCycles.pruned_regions))
    deeds.push_back(fmt::format("passed over {} as not worth it", count));
  return deeds.empty() ? "" : fmt::format(" It {}.", readable_list(deeds));
}

std::string describe_start_in_regions(const ExplainedRun& run, const CycleRow& cycle) {
  const auto gc_of = [](const CollectionRow& row) { return row.get(kCollections.gc); };
  const CollectionRows earlier(run.collections.begin(),
                               std::ranges::upper_bound(run.collections, cycle.get(kCycles.after_gc), {}, gc_of));
  if (run.collections.empty()) return "";
  const Operands operands = operands_of(cycle);
  const CollectionRow& last = earlier.empty() ? run.collections.front() : earlier.back();
  const std::string remedies =
      section(kRemedies, fit_for(run.jdks, remedies_in_regions(run, last, rule_of(cycle), operands)));
  const std::optional<std::uint64_t> threshold = operands[operand::kThreshold];
  const auto setter = std::find_if(earlier.rbegin(), earlier.rend(), [&](const CollectionRow& row) {
    return threshold && row[kCollections.marking_threshold] == Bytes{*threshold};
  });
  return remedies + (setter == earlier.rend() ? "" : describe_threshold(run, *setter));
}

std::string describe_outcome(const ExplainedRun& run) {
  if (run.row.completed()) return "";
  std::vector<std::string> said{
      fmt::format("The heap ran out: the program had an OutOfMemoryError{}.",
                  run.row.get(kRuns.overhead_limit_exceeded) ? " (GC overhead limit exceeded)" : "")};
  if (run.is_log) said.emplace_back("-XX:+HeapDumpOnOutOfMemoryError shows what fills it next time.");
  return wrapped(paragraph_for(run.jdks, std::move(said))) + '\n';
}

}  // namespace

std::string reason_in_words(Rule rule, std::string_view cause) {
  if (rule == rule::kStatedCause) return fmt::format("Only the cause is known: {}.", cause);
  return fmt::format("{} ({})", rule->meaning, rule->name);
}

std::string ranked_counts(const std::map<std::string, std::uint64_t>& counts) {
  std::multimap<std::uint64_t, std::string_view, std::greater<>> ranked;
  for (const auto& [what, count] : counts) ranked.emplace(count, what);
  std::string text;
  for (const auto& [count, what] : ranked) text += wrapped(fmt::format("{:>6}  {}", count, what), "        ");
  return text;
}

std::string explain_collection(const ExplainedRun& run, std::uint64_t gc) {
  const std::size_t index = index_in(run.collections, kCollections.gc, gc, "collection", run.row);
  const CollectionRow& row = run.collections[index];
  const Rule rule = rule_of(row);
  const Operands operands = operands_of(row);
  const std::vector<FullCollection> all = diagnose_full_collections(run);
  const auto full = std::ranges::find(all, index, &FullCollection::index);

  const std::string_view flaw = row.get(kCollections.promotion_failed)  ? ", and failed"
                                : full != all.end() && !full->compacted ? ", and did not compact"
                                                                        : "";
  const std::string name = row.has(kCollections.log_gc) ? run.name + name_in_log(row) + ',' : run.name;
  std::string text = wrapped(fmt::format(
      "Collection {} of {} was {}{}. It {}.{}", gc, name, row.get(kCollections.kind).name,
      describe_step(row) + std::string(flaw), describe_times(row[kCollections.start], row.get(kCollections.pause)),
      !row.has(kCollections.cause) ? "" : fmt::format(" Cause: {}.", row.get(kCollections.cause).name)));
  text += describe_regions(row) + describe_rule(rule, operands) + run.advisor.describe_operands(run, index);
  const std::string remedies =
      full == all.end() || lies_in_its_rule(full->diagnosis) ? describe_remedies(run, index) : "";
  text += remedies.empty() && full != all.end() ? '\n' + wrapped(advice_on(run, full->ends_streak ? full[-1] : *full))
                                                : remedies;
  if (run.collector->has_regions) text += describe_decisions(run, row);
  text += section(kLongPauses, advice_on_pause_of_collection(run, gc));
  return text + describe_trials(run);
}

std::string explain_run(const ExplainedRun& run) {
  const std::vector<FullCollection> full = diagnose_full_collections(run);
  const std::vector<std::string> long_pauses = advice_on_long_pauses(run);
  const std::string opening =
      fmt::format("In {}, pauses took {}", run.name, readable_duration(run.row.get(kMeasures.pause_total)));
  std::string text = describe_outcome(run);
  if (full.empty()) {
    text += wrapped(opening +
                    (run.collections.empty() ? ", and there was no collection." : ", and no collection was full."));
  } else {
    const auto uncompacted = std::ranges::count(full, false, &FullCollection::compacted);
    double paused = 0;
    for (const FullCollection& each : full) paused += each.paused();
    text += bullets(
        fmt::format("{}. Its {} took {}{}:", opening, counted(full.size(), "full collection"), readable_time(paused),
                    uncompacted > 0 ? fmt::format(", and {} did not compact", uncompacted) : ""),
        advice_on(run, full));
  }
  if (run.collector->has_regions) text += section("Young and mixed pauses:", troubles_in_regions(run));
  text += section(kLongPauses, long_pauses);
  text += describe_trials(run);
  if (run.collector->has_regions) text += tallies_in_regions(run);
  return full.empty() && !run.collector->has_regions ? text : text + '\n' + next_steps(run);
}

std::string explain_cycle(const ExplainedRun& run, std::uint64_t cycle) {
  const CycleRow& row = run.cycles[index_in(run.cycles, kCycles.cycle, cycle, "cycle", run.row)];
  const Rule rule = rule_of(row);
  const Operands operands = operands_of(row);
  std::string opening =
      fmt::format("Cycle {} of {} {}{}. Outcome: {}.", cycle, run.name,
                  describe_times(row[kCycles.start], row.get(kCycles.duration)),
                  row.get(kCycles.after_gc) > 0 ? fmt::format(", after collection {}", row.get(kCycles.after_gc)) : "",
                  row.get(kCycles.outcome).name);
  if (const std::optional<Duration> expected = row[kCycles.time_until_full]) {
    opening += fmt::format(" CMS had expected the old generation to be full in {}.", readable_duration(*expected));
  }
  const std::string text =
      wrapped(opening + describe_yield(row)) + describe_rule(rule, operands) +
      (run.collector->has_regions ? describe_start_in_regions(run, row)
                                  : section(kRemedies, fit_for(run.jdks, remedies_for(rule, operands, run.rules)))) +
      section(kLongPauses, advice_on_pauses_of_cycle(run, cycle));
  return text + describe_trials(run);
}

}  // namespace gcsim
