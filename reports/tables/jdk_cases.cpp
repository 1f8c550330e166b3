#include "reports/tables/jdk_cases.h"

#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace gcsim {
namespace {

bool has_jdk_axis(const StudyInfo& study) { return std::ranges::count(study.axes, jdk_axis()) > 0; }

std::string jdks_with_any(const JdkCase& settings, std::size_t (SettingRuns::*count)() const) {
  std::vector<std::string_view> jdks;
  for (const SettingRuns& setting : settings) {
    if ((setting.*count)() > 0) jdks.push_back(setting.first().axis(jdk_axis()));
  }
  return fmt::format("{}", fmt::join(jdks, ", "));
}

}  // namespace

std::vector<std::string> axes_beside_jdk(const StudyInfo& study) {
  std::vector<std::string> axes = study.axes;
  std::erase(axes, jdk_axis());
  return axes;
}

std::vector<JdkCase> jdk_cases(const StudyInfo& study, std::span<const SettingRuns> settings) {
  // Without full collections, the JDKs would be compared by a table of zeros.
  const auto is_quiet = [](const SettingRuns& each) {
    return each.out_of_memory() == 0 && each.mean(kMeasures.full_collections) == 0;
  };
  if (!has_jdk_axis(study) || std::ranges::all_of(settings, is_quiet)) return {};
  std::vector<JdkCase> cases = group_by(settings, axes_beside_jdk(study));
  if (cases.size() == settings.size()) cases.clear();
  return cases;
}

std::vector<std::vector<RunRow>> runs_by_jdk(const StudyInfo& study, RunRows runs) {
  if (!has_jdk_axis(study)) return {{runs.begin(), runs.end()}};
  std::map<std::string_view, std::size_t> places;
  std::vector<std::vector<RunRow>> groups;
  for (const RunRow& run : runs) {
    const auto [place, is_new] = places.emplace(run.axis(jdk_axis()), groups.size());
    (is_new ? groups.emplace_back() : groups[place->second]).push_back(run);
  }
  return groups;
}

std::string on_its_jdk(const StudyInfo& study, const RunRow& run) {
  return has_jdk_axis(study) && study.jdks.size() > 1 ? fmt::format(" on JDK {}", run.axis(jdk_axis())) : "";
}

bool fares_better(const SettingRuns& a, const SettingRuns& b) {
  return std::pair{a.out_of_memory(), a.mean(kMeasures.full_collections)} <
         std::pair{b.out_of_memory(), b.mean(kMeasures.full_collections)};
}

const JdkCase& most_telling(std::span<const JdkCase> cases) {
  return *std::ranges::max_element(cases, {}, [](const JdkCase& settings) {
    const auto [best, worst] = std::ranges::minmax(settings, fares_better);
    const auto full = [](const SettingRuns& each) { return each.mean(kMeasures.full_collections).value_or(0); };
    return std::tuple{worst.out_of_memory() > best.out_of_memory(), worst.locked_in() > best.locked_in(),
                      full(worst) - full(best), full(worst)};
  });
}

JdksSideBySide::JdksSideBySide(std::span<const JdkCase> cases) {
  for (std::size_t row = 0; row < cases.size(); ++row) {
    for (const SettingRuns& setting : cases[row]) {
      const std::string_view jdk = setting.first().axis(jdk_axis());
      const auto column = static_cast<std::size_t>(std::ranges::find(jdks, jdk) - jdks.begin());
      if (column == jdks.size()) {
        jdks.emplace_back(jdk);
        columns.emplace_back(cases.size());
      }
      columns[column][row] = &setting;
    }
    locked_in_on.push_back(jdks_with_any(cases[row], &SettingRuns::locked_in));
    out_of_memory_on.push_back(jdks_with_any(cases[row], &SettingRuns::out_of_memory));
  }
}

}  // namespace gcsim
