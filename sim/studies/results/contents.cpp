#include "sim/studies/results/contents.h"

#include <array>
#include <utility>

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
  if (suite.workloads.size() < 2 || suite.groups().empty()) return std::nullopt;
  return suite;
}

template <class T>
std::vector<T> followed_by(std::vector<T> first, std::vector<T> second) {
  std::ranges::move(second, std::back_inserter(first));
  return first;
}

// Of tables or figures. The first of a comparison says which flag its weight is.
template <class T>
std::vector<T> with_flags_named(std::vector<T> items, const StudyInfo& study, RunRows runs) {
  if (study.kind == StudyKind::compare && !items.empty()) items.front().caption += ' ' + meaning_of_weight(runs);
  return items;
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

StudyContents::StudyContents(const StudyInfo& study, RunRows runs, std::filesystem::path folder)
    : study_(study),
      runs_(runs),
      folder_(std::move(folder)),
      suite_(suite_to_show(study, runs)),
      has_only_ratios_(suite_ && settings_in(runs).size() > kMostLines) {}

std::vector<std::string> StudyContents::findings() const {
  if (runs_.empty()) return {};
  std::vector<std::string> of_suite = suite_ ? suite_findings(*suite_) : std::vector<std::string>{};
  if (!has_only_ratios_) {
    return followed_by(std::move(of_suite), gcsim::findings(study_, runs_, weight_findings(study_, runs_, folder_)));
  }
  if (!study_.estimators.empty()) of_suite.push_back(no_jvm_has_other_estimators());
  return followed_by(std::move(of_suite), study_.notes);
}

std::string StudyContents::at_a_glance() const {
  const std::string ratios_and_findings = (suite_ ? '\n' + terminal_ratios(*suite_) : "") + as_paragraphs(findings());
  if (has_only_ratios_) return provenance(study_) + ratios_and_findings;
  return terminal_table(study_, runs_) + ratios_and_findings + '\n' + provenance(study_);
}

std::vector<Figure> StudyContents::figures(std::span<const std::uint64_t> asked) const {
  if (runs_.empty()) return {};
  std::vector<Figure> of_suite = suite_ ? suite_figures(*suite_) : std::vector<Figure>{};
  if (asked.empty() && has_only_ratios_)
    return with_flags_named(finished_figures(std::move(of_suite), study_), study_, runs_);
  FigurePlan plan = plan_figures(study_, runs_, asked);
  add_weight_figures(plan, study_, runs_, folder_, !asked.empty());
  plan.before_settings = followed_by(std::move(of_suite), std::move(plan.before_settings));
  if (suite_) plan.lead.clear();
  return with_flags_named(make_figures(std::move(plan), study_, runs_, folder_), study_, runs_);
}

std::vector<DisplayTable> StudyContents::tables() const {
  std::vector<DisplayTable> of_suite = suite_ ? ratio_tables(*suite_, study_) : std::vector<DisplayTable>{};
  if (has_only_ratios_) return with_flags_named(std::move(of_suite), study_, runs_);
  std::vector<DisplayTable> of_settings = setting_tables(study_, runs_, folder_);
  add_weight_tables(of_settings, study_, runs_, folder_);
  return with_flags_named(followed_by(std::move(of_suite), std::move(of_settings)), study_, runs_);
}

std::string study_accuracy(const StudyInfo& study) {
  return with_accuracy_of_other_averages(study, accuracy_statement(study));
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
