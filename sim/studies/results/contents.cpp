#include "sim/studies/results/contents.h"

#include <array>
#include <optional>

#include "reports/page/setting_tables.h"
#include "reports/promotion/estimator_findings.h"
#include "reports/promotion/open_loop.h"
#include "reports/promotion/open_loop_tables.h"
#include "reports/promotion/weight_cases.h"
#include "reports/promotion/weight_figures.h"
#include "reports/promotion/weight_findings.h"
#include "reports/promotion/weight_tables.h"
#include "reports/study/accuracy.h"
#include "reports/suite/ratio_tables.h"
#include "reports/suite/suite_figures.h"
#include "reports/suite/suite_findings.h"
#include "reports/suite/suite_table.h"
#include "reports/tables/column_reference.h"
#include "reports/tables/summary_table.h"
#include "reports/tables/table_names.h"
#include "reports/tables/terminal_table.h"
#include "reports/text/readable.h"
#include "sim/system/output_file.h"

namespace gcsim {
namespace {

TextSink sink_into(const OutputFile& file) {
  return [&file](std::string_view text) { file.write(text); };
}

bool has_suite_file(const StudyInfo& study) { return study.keeps_suite && workload_axis_of(study); }

// None unless the study compares settings on several workloads.
std::optional<Suite> suite_to_show(const StudyInfo& study, RunRows runs) {
  if (!workload_axis_of(study) || runs.empty()) return std::nullopt;
  Suite suite(study, runs, default_of_weights(study));
  return only_if(suite.workloads.size() > 1 && !suite.groups().empty(), suite);
}

// Tables of its single settings would be cut short, and figures of a few of its runs would tell nothing of the rest.
bool is_shown_by_ratios_alone(const std::optional<Suite>& suite, RunRows runs) {
  return suite && settings_in(runs).size() > kMostLines;
}

template <class T>
std::vector<T> followed_by(std::vector<T> first, std::vector<T> second) {
  std::ranges::move(second, std::back_inserter(first));
  return first;
}

std::string as_paragraphs(std::span<const std::string> texts) {
  std::string paragraphs;
  for (const std::string& text : texts) paragraphs += '\n' + wrapped(text);
  return paragraphs;
}

}  // namespace

std::vector<std::string> added_tables(const StudyInfo& study) {
  std::vector<std::string> tables;
  if (has_open_loop(study) && study.keeps_averages) tables.emplace_back(kAveragesFile);
  if (has_open_loop(study)) tables.emplace_back(kOpenLoopFile);
  if (has_suite_file(study)) tables.emplace_back(kSuiteFile);
  return tables;
}

void write_derived_tables(const StudyInfo& study, const std::filesystem::path& folder) {
  const StoredRuns runs(folder);
  OutputFile summary(folder / kSummaryFile);
  write_summary(study, runs.rows(), sink_into(summary));
  summary.complete();
  if (has_suite_file(study)) {
    OutputFile ratios(folder / kSuiteFile);
    write_suite(Suite(study, runs.rows(), default_of_weights(study)), sink_into(ratios));
    ratios.complete();
  }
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
  const std::optional<Suite> suite = suite_to_show(study, runs);
  if (is_shown_by_ratios_alone(suite, runs)) {
    std::vector<std::string> paragraphs = followed_by(study.notes, suite_findings(suite.value()));
    if (!study.estimators.empty()) paragraphs.push_back(no_jvm_has_other_estimators());
    return paragraphs;
  }
  return followed_by(suite ? suite_findings(*suite) : std::vector<std::string>{},
                     findings(study, runs, weight_findings(study, runs, folder)));
}

std::string study_at_a_glance(const StudyInfo& study, RunRows runs, const std::filesystem::path& folder) {
  const std::optional<Suite> suite = suite_to_show(study, runs);
  const std::string paragraphs = as_paragraphs(study_findings(study, runs, folder));
  if (is_shown_by_ratios_alone(suite, runs))
    return provenance(study) + '\n' + terminal_ratios(suite.value()) + paragraphs;
  return terminal_table(study, runs) + (suite ? '\n' + terminal_ratios(*suite) : "") + paragraphs + '\n' +
         provenance(study);
}

std::string study_accuracy(const StudyInfo& study) {
  return with_accuracy_of_other_averages(study, accuracy_statement(study));
}

std::vector<Figure> study_figures(const StudyInfo& study, RunRows runs, const std::filesystem::path& folder,
                                  std::span<const std::uint64_t> asked) {
  if (runs.empty()) return {};
  const std::optional<Suite> suite = suite_to_show(study, runs);
  if (asked.empty() && is_shown_by_ratios_alone(suite, runs))
    return finished_figures(suite_figures(suite.value()), study);
  FigurePlan plan = plan_figures(study, runs, asked);
  add_weight_figures(plan, study, runs, folder, !asked.empty());
  if (suite) {
    plan.before_settings = followed_by(suite_figures(*suite), std::move(plan.before_settings));
    plan.lead.clear();
  }
  return make_figures(std::move(plan), study, runs, folder);
}

std::vector<DisplayTable> study_tables(const StudyInfo& study, RunRows runs, const std::filesystem::path& folder) {
  const std::optional<Suite> suite = suite_to_show(study, runs);
  if (is_shown_by_ratios_alone(suite, runs)) return ratio_tables(suite.value(), study);
  std::vector<DisplayTable> tables = setting_tables(study, runs, folder);
  add_weight_tables(tables, study, runs, folder);
  return suite ? followed_by(ratio_tables(*suite, study), std::move(tables)) : tables;
}

std::vector<std::string> study_figure_names() {
  return followed_by(suite_figure_names(), with_weight_figure_names(general_figure_names()));
}

std::vector<std::string> study_table_names() {
  std::vector<std::string> names(kSettingTableNames.begin(), kSettingTableNames.end());
  names.emplace_back(kOpenLoopTableName);
  names.insert(names.end(), kRatioTableNames.begin(), kRatioTableNames.end());
  return names;
}

std::string columns_page() {
  return column_reference_page(
      std::array{kAverages.info(), kScores.info(), suite_columns(std::vector<std::string>{"AXIS"})});
}

}  // namespace gcsim
