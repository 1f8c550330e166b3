#include "reports/findings/findings.h"

#include <algorithm>
#include <tuple>

#include "reports/findings/summaries.h"
#include "reports/tables/settings.h"

namespace gcsim {
namespace {

bool replications_are_identical(RunRows runs) {
  const auto course = [](const RunRow& run) {
    return std::tuple{run[kMeasures.allocated], run[kMeasures.promoted], run[kMeasures.elapsed]};
  };
  const std::vector<SettingRuns> settings = settings_in(runs);
  return settings.size() < runs.size() && std::ranges::all_of(settings, [&](const SettingRuns& setting) {
           return std::ranges::count(setting.runs, course(setting.first()), course) == std::ssize(setting.runs);
         });
}

}  // namespace

AddedFindings::OnRun AddedFindings::on(const RunRow& run) const {
  const auto found = on_runs.find(run.run());
  return found == on_runs.end() ? OnRun{} : found->second;
}

std::vector<std::string> findings(const StudyInfo& study, RunRows runs, const AddedFindings& added) {
  std::vector<std::string> paragraphs = added.summary;
  if (paragraphs.empty()) {
    paragraphs =
        study.kind == StudyKind::log ? summary_of_logs(runs, added) : summary_of_simulations(study, runs, added);
  }
  const std::vector<std::string> on_jdks = summary_of_jdks(study, runs);
  paragraphs.insert(paragraphs.begin(), on_jdks.begin(), on_jdks.end());
  paragraphs.insert(paragraphs.end(), added.paragraphs.begin(), added.paragraphs.end());
  if (replications_are_identical(runs)) {
    paragraphs.emplace_back(
        "The seed changed nothing, so a setting's replications are one run repeated and give no interval. For "
        "intervals, make a length, a size or a lifetime of the workload random.");
  }
  paragraphs.insert(paragraphs.end(), study.notes.begin(), study.notes.end());
  return paragraphs;
}

}  // namespace gcsim
