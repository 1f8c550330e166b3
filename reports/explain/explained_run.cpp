#include "reports/explain/explained_run.h"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "model/input_error.h"
#include "model/records/records.h"
#include "reports/tables/runs_view.h"

namespace gcsim {
namespace {

std::string name_run(const StudyInfo& study, const CsvRow& run) {
  std::vector<std::string> axes = study.axes;
  if (std::ranges::count(axes, "collector") == 0) axes.insert(axes.begin(), "collector");
  return fmt::format("run {} ({})", run.whole("run"), SettingRuns{{&run, 1}}.describe(axes));
}

// A log that does not name its JDK still has a format, a collector and causes that only some have.
JdkSpan jdks_of(const CsvRow& run, std::span<const CsvRow> collections, bool is_log) {
  if (const auto version = static_cast<unsigned>(cell(run, "jdk")); version != 0) return {version, version};
  if (!is_log) return {7, 8};
  JdkSpan span;
  const auto narrow = [&](JdkSpan to) {
    if (to.first <= span.last && span.first <= to.last) {
      span = {std::max(span.first, to.first), std::min(span.last, to.last)};
    }
  };
  if (const std::optional<double> rules = known(run, "rules_jdk")) {
    narrow(*rules > 8 ? JdkSpan{.first = 9} : JdkSpan{.last = 8});
  }
  if (collector_of(run) == CollectorKind::cms) narrow({.last = 13});
  for (const CsvRow& row : collections) {
    const std::string_view cause = row.text("cause");
    if (cause == name_of(GcCause::unstated)) narrow({.last = 8});
    if (cause == name_of(GcCause::metadata_threshold)) narrow({.first = 8});
    if (cause == name_of(GcCause::permanent_generation_full) ||
        row.text("reason_operands").find("metadata_capacity_bytes") != std::string_view::npos) {
      narrow({.last = 7});
    }
  }
  return span;
}

double most_young_used(std::span<const CsvRow> collections) {
  double most = 0;
  for (const CsvRow& row : collections) most = std::max(most, young_before(row));
  return most;
}

}  // namespace

ExplainedRun::ExplainedRun(const StudyInfo& study, const CsvRow& run, RunRows rows)
    : RunRows(rows),
      row(run),
      name(name_run(study, run)),
      collector(collector_of(run)),
      is_log(study.kind == StudyKind::log),
      jdks(jdks_of(run, collections, is_log)),
      old_limit(cell(run, "max_old_bytes")),
      heap_limit(cell(run, "max_heap_bytes")),
      heap_limit_is_stated(heap_limit > 0) {
  if (!heap_limit_is_stated) heap_limit = old_limit + most_young_used(collections);
}

std::optional<double> known(const CsvRow& row, std::string_view column) {
  return row.text_or(column, "").empty() ? std::nullopt : row.number(column);
}

double cell(const CsvRow& row, std::string_view column) { return known(row, column).value_or(0); }

bool is_full(const CsvRow& collection) { return collection.text("kind") == name_of(CollectionKind::full); }

double young_before(const CsvRow& collection) {
  return cell(collection, "eden_before_bytes") + cell(collection, "survivor_before_bytes");
}

double young_after(const CsvRow& collection) {
  return cell(collection, "eden_after_bytes") + cell(collection, "survivor_after_bytes");
}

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

}  // namespace gcsim
