#include "reports/explain/explanation.h"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "model/input_error.h"
#include "reports/explain/advice.h"
#include "reports/explain/remedies.h"
#include "reports/readable.h"
#include "reports/statistics/consultation.h"
#include "reports/tables/runs_view.h"

namespace gcsim {
namespace {

const RuleInfo& rule_of(const CsvRow& row) {
  const auto* const found = std::ranges::find(kRules, row.text("reason"), &RuleInfo::name);
  if (found == kRules.end()) throw InputError(fmt::format("this gcsim knows no rule \"{}\"", row.text("reason")));
  return *found;
}

Operands operands_of(const CsvRow& row) {
  Operands operands;
  for (std::string_view rest = row.text("reason_operands"); !rest.empty();) {
    const std::string_view item = rest.substr(0, rest.find(';'));
    const std::size_t equals = std::min(item.find('='), item.size() - 1);
    std::from_chars(item.data() + equals + 1, item.data() + item.size(), operands[std::string(item.substr(0, equals))]);
    rest.remove_prefix(std::min(item.size() + 1, rest.size()));
  }
  return operands;
}

// The rows up to and with the one that has this number.
std::span<const CsvRow> rows_until(const CsvTable& table, std::string_view column, std::uint64_t number,
                                   const CsvRow& run) {
  const auto found = std::ranges::find(table.rows(), number, [&](const CsvRow& row) { return row.whole(column); });
  if (found != table.rows().end()) return {table.rows().begin(), found + 1};
  const std::string_view noun = column == "gc" ? "collection" : column;
  throw InputError(table.rows().empty() ? fmt::format("run {} has no {}s", run.whole("run"), noun)
                                        : fmt::format("run {} has no {} {}; expected 1 to {}", run.whole("run"), noun,
                                                      number, table.rows().size()));
}

std::string name_run(const StudyInfo& study, const CsvRow& run) {
  std::vector<std::string> axes = study.axes;
  if (std::ranges::count(axes, "collector") == 0) axes.insert(axes.begin(), "collector");
  return fmt::format("run {} ({})", run.whole("run"), SettingRuns{{&run, 1}}.describe(axes));
}

std::string time_in(const CsvRow& row, std::string_view column) {
  return readable_time(row.number(column).value_or(0));
}

std::string describe_rule(const RuleInfo& rule, const Operands& operands) {
  std::vector<std::vector<std::string>> lines;
  for (const std::string_view name : rule.operands) {
    const auto found = operands.find(name);
    if (found == operands.end()) continue;
    const auto readable = name.ends_with("_ns") ? readable_time : readable_size;
    lines.push_back(
        {"", std::string(name), std::to_string(found->second), readable(static_cast<double>(found->second))});
  }
  return '\n' + wrapped(fmt::format("Rule {}: {}", rule.name, rule.meaning)) + aligned(lines, 2);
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

std::string describe_remedies(const std::vector<std::string>& remedies) {
  std::string text = remedies.empty() ? "" : "\nWhat would have changed it:\n";
  for (const std::string& remedy : remedies) text += wrapped("  * " + remedy, "    ");
  return text;
}

}  // namespace

std::string explain_collection(const StudyInfo& study, const CsvRow& run, const CsvTable& collections,
                               std::uint64_t gc) {
  const std::span<const CsvRow> rows = rows_until(collections, "gc", gc, run);
  const CsvRow& row = rows.back();
  const RuleInfo& rule = rule_of(row);
  const Operands operands = operands_of(row);
  std::string text = wrapped(fmt::format(
      "Collection {} of {} was {}{}. It began at {} and took {}.{}", gc, name_run(study, run), row.text("kind"),
      row.whole("promotion_failed") != 0 ? ", and failed" : "", time_in(row, "start_ns"), time_in(row, "pause_ns"),
      row.text("cause").empty() ? "" : fmt::format(" Cause: {}.", row.text("cause"))));
  text += describe_rule(rule, operands);
  if (quotes_average(rule.rule) && rows.size() > 1) text += describe_average(run, rows[rows.size() - 2]);
  // Where the replayed average disagrees with the log, it cannot say what the JVM's would have done.
  std::vector<std::string> remedies;
  if (rule.rule != Rule::unexplained) remedies = remedies_in_average(rule.rule, run, rows);
  const bool replayed = !remedies.empty();
  std::ranges::move(remedies_for(rule.rule, operands), std::back_inserter(remedies));
  text += describe_remedies(remedies);
  if (replayed && collector_of(run) != CollectorKind::serial) {
    text +=
        '\n' + wrapped(fmt::format(
                   "Those values are tried on this run's samples. They also move {}, which only another run can show.",
                   collector_of(run) == CollectorKind::cms ? "the start of cycles" : "the adaptive sizes"));
  }
  return text;
}

std::string explain_run(const StudyInfo& study, const CsvRow& run, const CsvTable& collections) {
  std::vector<FullCollection> full;
  for (const CsvRow& row : collections.rows()) {
    if (row.text("kind") == name_of(CollectionKind::full)) full.push_back({row, rule_of(row).rule, operands_of(row)});
  }
  const std::string opening =
      fmt::format("In {}, pauses took {}", name_run(study, run), time_in(run, "pause_total_ns"));
  if (full.empty()) return wrapped(opening + ", and no collection was full.");
  std::string text = wrapped(fmt::format("{}. Of its {}:", opening, counted(full.size(), "full collection")));
  for (const std::string& advice : advice_on(run, full)) text += wrapped("  * " + advice, "    ");
  return text + '\n' +
         wrapped(
             study.kind == StudyKind::log
                 ? "--gc N explains one collection. To try a change, `gcsim fit` the log and run the scenario with it."
                 : "--gc N explains one collection. Another run shows what a change does.");
}

std::string explain_cycle(const StudyInfo& study, const CsvRow& run, const CsvTable& cycles, std::uint64_t cycle) {
  const CsvRow& row = rows_until(cycles, "cycle", cycle, run).back();
  const RuleInfo& rule = rule_of(row);
  const Operands operands = operands_of(row);
  std::string opening = fmt::format("Cycle {} of {} began at {}, after collection {}, and took {}. Outcome: {}.", cycle,
                                    name_run(study, run), time_in(row, "start_ns"), row.whole("after_gc"),
                                    time_in(row, "duration_ns"), row.text("outcome"));
  if (row.number("time_until_full_ns")) {
    opening +=
        fmt::format(" CMS had expected the old generation to be full in {}.", time_in(row, "time_until_full_ns"));
  }
  return wrapped(opening) + describe_rule(rule, operands) + describe_remedies(remedies_for(rule.rule, operands));
}

}  // namespace gcsim
