#include "reports/explain/explanation.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/input_error.h"
#include "model/events/records.h"
#include "reports/explain/advice.h"
#include "reports/explain/long_pauses.h"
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

std::string describe_rule(const Rule rule, const Operands& operands) {
  std::vector<std::vector<std::string>> lines;
  for (const Operand each : rule->operands) {
    const std::optional<std::uint64_t> value = operands[each];
    if (!value) continue;
    const double number = as_number(*value);
    lines.push_back({"", std::string(each.name), std::to_string(*value),
                     each.name.ends_with(kUnitSuffix<Duration>) ? readable_time(number) : readable_size(number)});
  }
  return '\n' + wrapped(fmt::format("Rule {}: {}", rule->name, rule->meaning)) + aligned(lines, 2);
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
  auto [remedies, caveat] = run.advisor.alternatives_at(run, index);
  std::ranges::move(remedies_for(rule_of(row), operands_of(row), run.rules), std::back_inserter(remedies));
  return section(kRemedies, fit_for(run.jdks, std::move(remedies))) + (caveat.empty() ? "" : '\n' + wrapped(caveat));
}

std::string describe_outcome(const ExplainedRun& run) {
  if (run.row.completed()) return "";
  std::vector<std::string> said{
      fmt::format("The heap ran out: the program had an OutOfMemoryError{}.",
                  run.row.get(kRuns.overhead_limit_exceeded) ? " (GC overhead limit exceeded)" : "")};
  if (run.is_log) said.emplace_back("-XX:+HeapDumpOnOutOfMemoryError shows what fills it next time.");
  return wrapped(fmt::to_string(fmt::join(fit_for(run.jdks, std::move(said)), " "))) + '\n';
}

}  // namespace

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
  std::string text = wrapped(
      fmt::format("Collection {} of {} was {}{}. It {}.{}", gc, run.name, row.get(kCollections.kind).name, flaw,
                  describe_times(row[kCollections.start], row.get(kCollections.pause)),
                  !row.has(kCollections.cause) ? "" : fmt::format(" Cause: {}.", row.get(kCollections.cause).name)));
  text += describe_rule(rule, operands) + run.advisor.describe_operands(run, index);
  const std::string remedies =
      full == all.end() || lies_in_its_rule(full->diagnosis) ? describe_remedies(run, index) : "";
  text += remedies.empty() && full != all.end() ? '\n' + wrapped(advice_on(run, full->ends_streak ? full[-1] : *full))
                                                : remedies;
  return text + section(kLongPauses, advice_on_pause_of_collection(run, gc));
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
    text += bullets(fmt::format("{}. Of its {}{}:", opening, counted(full.size(), "full collection"),
                                uncompacted > 0 ? fmt::format(", of which {} did not compact", uncompacted) : ""),
                    advice_on(run, full));
  }
  text += section(kLongPauses, long_pauses);
  if (full.empty()) return text;
  return text + '\n' +
         wrapped(
             run.is_log
                 ? "--gc N explains one collection. To try a change, `gcsim fit` the log and run the scenario with it."
                 : "--gc N explains one collection. Another run shows what a change does.");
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
  return wrapped(opening) + describe_rule(rule, operands) +
         section(kRemedies, fit_for(run.jdks, remedies_for(rule, operands, run.rules))) +
         section(kLongPauses, advice_on_pauses_of_cycle(run, cycle));
}

}  // namespace gcsim
