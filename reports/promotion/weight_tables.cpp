#include "reports/promotion/weight_tables.h"

#include <fmt/format.h>

#include "reports/promotion/open_loop.h"
#include "reports/promotion/open_loop_tables.h"
#include "reports/study/origin_note.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

DisplayTable open_loop_table(const StudyInfo& study, ScoreRows scores, bool has_several_runs) {
  DisplayTable table{
      .name = kOpenLoopTableName,
      .title =
          study.estimators.empty() ? "Each weight on one promotion series" : "Each estimator on one promotion series",
      .caption =
          "The error of the average against the next sample; its lag, in collections, after the largest "
          "change; the young collections that it would refuse, and those of them that succeeded; and the "
          "failures that it would let through.",
      .source = kOpenLoopFile,
      .origin = origin_note(study)};
  const auto add_labels = [&](std::string_view heading, auto column) {
    std::vector<std::string> values;
    for (const ScoreRow& row : scores) values.push_back(row.has(column) ? fmt::to_string(row.get(column)) : "(none)");
    table.add_labels(std::string(heading), values);
  };
  const auto add_numbers = [&](const NumberHeading& heading, auto column) {
    std::vector<Estimate> values;
    for (const ScoreRow& row : scores) values.push_back({.mean = row.number(column)});
    table.add_numbers(heading, values);
  };
  if (has_several_runs) add_labels("Run", kScores.run);
  if (!study.estimators.empty()) add_labels("estimator", kScores.estimator);
  add_labels("Weight", kScores.weight);
  add_numbers({"Mean error (MB)", kBytesPerMegabyte}, kScores.mean_error);
  add_numbers({"Lag"}, kScores.lag);
  add_numbers({"Refusals"}, kScores.refusals);
  add_numbers({"Needless"}, kScores.needless_refusals);
  add_numbers({"Failures"}, kScores.failures);
  add_numbers({"Ergonomics", 1, true}, kScores.ergonomics);
  return table;
}

}  // namespace

void add_weight_tables(std::vector<DisplayTable>& tables, const StudyInfo& study, RunRows runs,
                       const std::filesystem::path& folder) {
  if (!has_open_loop(study)) return;
  DisplayTable table = open_loop_table(study, StoredTable(kScores, folder).rows(), runs.size() > 1);
  if (table.has_numbers()) tables.push_back(std::move(table));
}

}  // namespace gcsim
