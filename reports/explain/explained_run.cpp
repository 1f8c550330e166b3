#include "reports/explain/explained_run.h"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/config/collector_descriptor.h"
#include "model/events/records.h"
#include "model/jvm/hotspot_collectors.h"
#include "reports/tables/runs_view.h"

namespace gcsim {
namespace {

std::string name_run(const StudyInfo& study, const CsvRow& run) {
  std::vector<std::string> axes = study.axes;
  if (std::ranges::count(axes, "collector") == 0 && !run.text("collector").empty())
    axes.insert(axes.begin(), "collector");
  const std::string name = fmt::format("run {}", run.whole("run"));
  return axes.empty() ? name : fmt::format("{} ({})", name, SettingRuns{{&run, 1}}.describe(axes));
}

// Where the table does not say, or not closely, a log's collector and causes are some JDKs' only.
JdkSpan jdks_of(const CsvRow& run, std::span<const CsvRow> collections, bool is_log) {
  JdkSpan span = is_log ? JdkSpan{} : JdkSpan{7, 8};
  if (const std::optional<double> earliest = run.number_if_any("earliest_jdk")) {
    span = {static_cast<unsigned>(*earliest),
            static_cast<unsigned>(run.number_if_any("latest_jdk").value_or(JdkSpan::kNoEnd))};
  }
  const auto narrow = [&](JdkSpan to) {
    if (to.first <= span.last && span.first <= to.last) {
      span = {std::max(span.first, to.first), std::min(span.last, to.last)};
    }
  };
  if (collector_of(run) == kCms) narrow(kJdksWithCms);
  for (const CsvRow& row : collections) {
    const std::string_view cause = row.text("cause");
    if (cause == name_of(GcCause::metadata_threshold)) narrow(kJdksWithMetaspace);
    if (cause == name_of(GcCause::permanent_generation_full) ||
        row.text("reason_operands").find("metadata_capacity_bytes") != std::string_view::npos) {
      narrow(kJdksWithPermanentGeneration);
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
  // A log may state the heap's limit, but not its split. Eden is at least a third of the young generation.
  const double young_seen = most_young_used(collections);
  if (is_log && young_limit() > 3 * young_seen) heap_limit_is_stated = false;
  if (!heap_limit_is_stated) heap_limit = old_limit + young_seen;
}

std::vector<std::string> ExplainedRun::how_to_log_sizes() const {
  const auto has_sizes = [](const CsvRow& each) { return each.number_if_any("old_after_bytes").has_value(); };
  if (std::ranges::any_of(collections, has_sizes)) return {};
  return {"Log with -XX:+PrintGCDetails.", "Log with -Xlog:gc*."};
}

double cell(const CsvRow& row, std::string_view column) { return row.number_if_any(column).value_or(0); }

bool is_full(const CsvRow& collection) { return collection.text("kind") == name_of(CollectionKind::full); }

double young_before(const CsvRow& collection) {
  return cell(collection, "eden_before_bytes") + cell(collection, "survivor_before_bytes");
}

double young_after(const CsvRow& collection) {
  return cell(collection, "eden_after_bytes") + cell(collection, "survivor_after_bytes");
}

Rule rule_of(const CsvRow& row) {
  const std::optional<Rule> found = find_rule(row.text("reason"));
  if (!found) throw InputError(fmt::format("this gcsim knows no rule \"{}\"", row.text("reason")));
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
