#include "sim/studies/results/contents.h"

#include <array>
#include <optional>

#include "reports/page/setting_tables.h"
#include "reports/promotion/open_loop.h"
#include "reports/promotion/open_loop_tables.h"
#include "reports/promotion/weight_figures.h"
#include "reports/promotion/weight_findings.h"
#include "reports/promotion/weight_tables.h"
#include "reports/study/accuracy.h"
#include "reports/tables/column_reference.h"
#include "reports/tables/summary_table.h"
#include "reports/tables/table_names.h"
#include "sim/system/output_file.h"

namespace gcsim {
namespace {

TextSink sink_into(const OutputFile& file) {
  return [&file](std::string_view text) { file.write(text); };
}

}  // namespace

std::vector<std::string> added_tables(const StudyInfo& study) {
  if (!has_open_loop(study)) return {};
  if (!study.keeps_averages) return {std::string(kOpenLoopFile)};
  return {std::string(kAveragesFile), std::string(kOpenLoopFile)};
}

void write_derived_tables(const StudyInfo& study, const std::filesystem::path& folder) {
  const StoredRuns runs(folder);
  OutputFile summary(folder / kSummaryFile);
  write_summary(study, runs.rows(), sink_into(summary));
  summary.complete();
  if (!has_open_loop(study)) return;
  std::optional<OutputFile> averages;
  if (study.keeps_averages) averages.emplace(folder / kAveragesFile);
  OutputFile scores(folder / kOpenLoopFile);
  write_open_loop(study, runs.rows(), folder, averages ? sink_into(*averages) : nullptr, sink_into(scores));
  if (averages) averages->complete();
  scores.complete();
}

std::vector<std::string> study_findings(const StudyInfo& study, RunRows runs, const std::filesystem::path& folder) {
  if (runs.empty()) return {};
  return findings(study, runs, weight_findings(study, runs, folder));
}

std::string study_accuracy(const StudyInfo& study) {
  return with_accuracy_of_other_averages(study, accuracy_statement(study));
}

std::vector<Figure> study_figures(const StudyInfo& study, RunRows runs, const std::filesystem::path& folder,
                                  std::span<const std::uint64_t> asked) {
  if (runs.empty()) return {};
  FigurePlan plan = plan_figures(study, runs, asked);
  add_weight_figures(plan, study, runs, folder, !asked.empty());
  return make_figures(std::move(plan), study, runs, folder);
}

std::vector<DisplayTable> study_tables(const StudyInfo& study, RunRows runs, const std::filesystem::path& folder) {
  std::vector<DisplayTable> tables = setting_tables(study, runs, folder);
  add_weight_tables(tables, study, runs, folder);
  return tables;
}

std::vector<std::string> study_figure_names() { return with_weight_figure_names(general_figure_names()); }

std::vector<std::string> study_table_names() {
  std::vector<std::string> names(kSettingTableNames.begin(), kSettingTableNames.end());
  names.emplace_back(kOpenLoopTableName);
  return names;
}

std::string columns_page() { return column_reference_page(std::array{kAverages.info(), kScores.info()}); }

}  // namespace gcsim
