#include "reports/findings/findings.h"

#include <algorithm>
#include <array>

#include "reports/findings/estimators.h"
#include "reports/findings/study_kinds.h"
#include "reports/tables/runs_view.h"
#include "reports/tables/table_names.h"

namespace gcsim {
namespace {

bool replications_are_identical(const CsvTable& runs, const std::vector<SettingRuns>& settings) {
  const auto course = [](const CsvRow& run) {
    return std::array{run.text("allocated_bytes"), run.text("promoted_bytes"), run.text("elapsed_ns")};
  };
  return settings.size() < runs.rows().size() && std::ranges::all_of(settings, [&](const SettingRuns& setting) {
           return std::ranges::count(setting.runs, course(setting.first()), course) == std::ssize(setting.runs);
         });
}

}  // namespace

std::vector<std::string> findings(const StudyInfo& study, const std::filesystem::path& folder) {
  const CsvTable runs(folder / kRunsFile);
  if (runs.rows().empty()) return {};
  if (study.kind == StudyKind::log) return findings_of_logs(runs, CsvTable(folder / kOpenLoopFile));
  std::vector<std::string> paragraphs =
      study.kind == StudyKind::compare ? findings_of_comparison(study, runs) : findings_of_runs(study, runs);
  if (!study.estimators.empty()) std::ranges::move(estimators_in_runs(runs), std::back_inserter(paragraphs));
  if (!study.weights.empty()) {
    if (const CsvTable scores(folder / kOpenLoopFile); !scores.rows().empty()) {
      const std::span<const CsvRow> first_series = stretches(scores.rows(), {"run"}).front();
      std::ranges::move(findings_of_series(study, runs, first_series), std::back_inserter(paragraphs));
    }
  }
  if (replications_are_identical(runs, settings_in(runs))) {
    paragraphs.emplace_back(
        "The seed changed nothing, so a setting's replications are one run repeated and give no interval. For "
        "intervals, make a length, a size or a lifetime of the workload random.");
  }
  return paragraphs;
}

}  // namespace gcsim
