#include "reports/explain/explanation.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/input_error.h"
#include "model/collectors/generational/rules.h"
#include "model/events/records.h"
#include "model/jvm/hotspot_collectors.h"
#include "reports/explain/advice.h"
#include "reports/explain/long_pauses.h"
#include "reports/explain/remedies.h"
#include "reports/promotion/consultation.h"
#include "reports/tables/runs_view.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

// Of the row that has this number.
std::size_t index_in(std::span<const CsvRow> rows, std::string_view column, std::uint64_t number, const CsvRow& run) {
  const auto found = std::ranges::find(rows, number, [&](const CsvRow& row) { return row.whole(column); });
  if (found != rows.end()) return static_cast<std::size_t>(found - rows.begin());
  const std::string_view noun = column == "gc" ? "collection" : column;
  throw InputError(
      rows.empty() ? fmt::format("run {} has no {}s", run.whole("run"), noun)
                   : fmt::format("run {} has no {} {}; expected 1 to {}", run.whole("run"), noun, number, rows.size()));
}

std::string time_in(const CsvRow& row, std::string_view column) { return readable_time(cell(row, column)); }

// A log without time stamps does not say when.
std::string describe_times(const CsvRow& row, std::string_view length) {
  return row.number_if_any("start_ns")
             ? fmt::format("began at {} and took {}", time_in(row, "start_ns"), time_in(row, length))
             : "took " + time_in(row, length);
}

std::string describe_rule(const Rule rule, const Operands& operands) {
  std::vector<std::vector<std::string>> lines;
  for (const std::string_view name : rule->operands) {
    const auto found = operands.find(name);
    if (found == operands.end()) continue;
    const auto readable = name.ends_with("_ns") ? readable_time : readable_size;
    lines.push_back(
        {"", std::string(name), std::to_string(found->second), readable(static_cast<double>(found->second))});
  }
  return '\n' + wrapped(fmt::format("Rule {}: {}", rule->name, rule->meaning)) + aligned(lines, 2);
}

// The average as the collection before left it is the one that was asked.
std::string describe_average(const CsvRow& run, const CsvRow& before) {
  if (estimator_in(run) != kHotSpotEstimator) {
    return wrapped(fmt::format("The padded average came from {}, which no real JVM has.", estimator_in(run)));
  }
  const std::optional<double> average = before.number("avg_promoted_bytes");
  const std::optional<double> deviation = before.number("promoted_deviation_bytes");
  if (!average || !deviation) return "";
  return fmt::format("The padded average was a mean of {} plus {} deviations of {}.\n", readable_size(*average),
                     run.whole("promoted_padding"), readable_size(*deviation));
}

std::string listed(std::string_view heading, const std::vector<std::string>& items) {
  std::string text = items.empty() ? "" : wrapped(std::string(heading));
  for (const std::string& item : items) text += wrapped("  * " + item, "    ");
  return text;
}

std::string section(std::string_view heading, const std::vector<std::string>& items) {
  return items.empty() ? "" : '\n' + listed(heading, items);
}

constexpr std::string_view kRemedies = "What would have changed it:";
constexpr std::string_view kLongPauses = "Long pauses:";

// With other troubles, what would have changed this one decision only puts the next off.
bool lies_in_its_rule(Trouble trouble) {
  return trouble == Trouble::requested || trouble == Trouble::uncommitted || trouble == Trouble::large_object ||
         trouble == Trouble::overcautious || trouble == Trouble::filled;
}

std::string describe_remedies(const ExplainedRun& run, std::size_t index) {
  const CsvRow& row = run.collections[index];
  std::vector<std::string> remedies = remedies_in_average(run, index);
  const bool replayed = !remedies.empty();
  std::ranges::move(remedies_for(rule_of(row), operands_of(row)), std::back_inserter(remedies));
  std::string text = section(kRemedies, fit_for(run.jdks, std::move(remedies)));
  if (!replayed || run.collector == kSerial) return text;
  return text + '\n' +
         wrapped(fmt::format(
             "Those values are tried on this run's samples. They also move {}, which only another run can show.",
             run.is_cms() ? "the start of cycles" : "the adaptive sizes"));
}

std::string describe_outcome(const ExplainedRun& run) {
  if (completed(run.row)) return "";
  std::vector<std::string> said{
      fmt::format("The heap ran out: the program had an OutOfMemoryError{}.",
                  cell(run.row, "overhead_limit_exceeded") != 0 ? " (GC overhead limit exceeded)" : "")};
  if (run.is_log) said.emplace_back("-XX:+HeapDumpOnOutOfMemoryError shows what fills it next time.");
  return wrapped(fmt::to_string(fmt::join(fit_for(run.jdks, std::move(said)), " "))) + '\n';
}

}  // namespace

std::string explain_collection(const ExplainedRun& run, std::uint64_t gc) {
  const std::size_t index = index_in(run.collections, "gc", gc, run.row);
  const CsvRow& row = run.collections[index];
  const Rule rule = rule_of(row);
  const Operands operands = operands_of(row);
  const std::vector<FullCollection> all = diagnose_full_collections(run);
  const auto full = std::ranges::find(all, index, &FullCollection::index);

  const std::string_view flaw = row.whole("promotion_failed") != 0      ? ", and failed"
                                : full != all.end() && !full->compacted ? ", and did not compact"
                                                                        : "";
  std::string text = wrapped(fmt::format(
      "Collection {} of {} was {}{}. It {}.{}", gc, run.name, row.text("kind"), flaw, describe_times(row, "pause_ns"),
      row.text("cause").empty() ? "" : fmt::format(" Cause: {}.", row.text("cause"))));
  text += describe_rule(rule, operands);
  if (quotes_average(rule) && operands.contains("padded_avg_promoted_bytes") && index > 0) {
    text += describe_average(run.row, run.collections[index - 1]);
  }
  const std::string remedies =
      full == all.end() || lies_in_its_rule(full->trouble) ? describe_remedies(run, index) : "";
  text += remedies.empty() && full != all.end() ? '\n' + wrapped(advice_on(run, full->ends_spell ? full[-1] : *full))
                                                : remedies;
  return text + section(kLongPauses, advice_on_pause_of_collection(run, gc));
}

std::string explain_run(const ExplainedRun& run) {
  const std::vector<FullCollection> full = diagnose_full_collections(run);
  const std::vector<std::string> long_pauses = advice_on_long_pauses(run);
  const std::string opening = fmt::format("In {}, pauses took {}", run.name, time_in(run.row, "pause_total_ns"));
  std::string text = describe_outcome(run);
  if (full.empty()) {
    text += wrapped(opening +
                    (run.collections.empty() ? ", and there was no collection." : ", and no collection was full."));
  } else {
    const auto uncompacted = std::ranges::count(full, false, &FullCollection::compacted);
    text += listed(fmt::format("{}. Of its {}{}:", opening, counted(full.size(), "full collection"),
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
  const CsvRow& row = run.cycles[index_in(run.cycles, "cycle", cycle, run.row)];
  const Rule rule = rule_of(row);
  const Operands operands = operands_of(row);
  std::string opening =
      fmt::format("Cycle {} of {} {}{}. Outcome: {}.", cycle, run.name, describe_times(row, "duration_ns"),
                  row.whole("after_gc") > 0 ? fmt::format(", after collection {}", row.whole("after_gc")) : "",
                  row.text("outcome"));
  if (row.number("time_until_full_ns")) {
    opening +=
        fmt::format(" CMS had expected the old generation to be full in {}.", time_in(row, "time_until_full_ns"));
  }
  return wrapped(opening) + describe_rule(rule, operands) +
         section(kRemedies, fit_for(run.jdks, remedies_for(rule, operands))) +
         section(kLongPauses, advice_on_pauses_of_cycle(run, cycle));
}

}  // namespace gcsim
