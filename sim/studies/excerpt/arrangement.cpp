#include "sim/studies/excerpt/arrangement.h"

#include <algorithm>
#include <map>
#include <set>

#include <absl/strings/match.h>
#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/base/lists.h"
#include "model/base/nearest_name.h"
#include "reports/suite/suite.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

constexpr std::string_view kStudyAxis = "study";

using Sources = std::deque<SourceStudy>;
using AxisValues = std::vector<std::string>;

// The axes of all the studies, and those that it takes to tell their runs apart.
class JoinedAxes {
 public:
  explicit JoinedAxes(const Sources& sources) : sources_(sources) {
    const auto workload_axis = [](const SourceStudy& each) { return workload_axis_of(each.manifest.study); };
    const bool adds_workload =
        !all_agree(sources, workload_axis) ||
        (!workload_axis(sources.front()) && !all_agree(sources, &SourceStudy::workload_identity));
    if (adds_workload) add(kWorkloadAxis);
    for (const std::string& column : {collector_axis(), jdk_axis()}) {
      const auto first_cell = [&](const SourceStudy& each) { return cell(each, each.runs.rows().front(), column); };
      if (!is_own_axis(column) && !all_agree(sources, first_cell)) add(column);
    }
    for (const SourceStudy& source : sources) {
      for (const std::string& axis : source.manifest.study.axes) {
        if (!adds_workload || axis != workload_axis(source)) add(axis);
      }
    }
    if (mixes_unlike_runs()) add(kStudyAxis);
  }

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

  [[nodiscard]] AxisValues values_of(const SourceStudy& source, const RunRow& run) const {
    AxisValues values;
    for (const std::string& axis : names_) values.push_back(cell(source, run, axis));
    return values;
  }

  // Empty if its study lacks that axis.
  [[nodiscard]] std::string cell(const SourceStudy& source, const RunRow& run, const std::string& column) const {
    const bool is_there = std::ranges::count(run.column_names(), column) > 0;
    std::string own = is_there ? std::string(run.axis(column)) : "";
    if (column == kStudyAxis)
      return is_there && sources_.size() == 1 ? own : folder_label(source) + (is_there ? "/" + own : "");
    if (is_there) return own;
    if (column == jdk_axis()) return fmt::to_string(source.manifest.study.jdks.front());
    if (column != kWorkloadAxis) return "";
    if (const auto axis = workload_axis_of(source.manifest.study)) return std::string(run.axis(*axis));
    const bool is_name_shared = std::ranges::any_of(sources_, [&](const SourceStudy& other) {
      return other.manifest.study.name == source.manifest.study.name &&
             other.workload_identity() != source.workload_identity();
    });
    return is_name_shared ? folder_label(source) : as_cell_text(source.manifest.study.name);
  }

 private:
  static std::string folder_label(const SourceStudy& source) {
    return as_cell_text((source.folder / "").lexically_normal().parent_path().string());
  }

  void add(std::string_view axis) { add_once(names_, std::string(axis)); }

  [[nodiscard]] bool is_own_axis(const std::string& column) const {
    return std::ranges::any_of(
        sources_, [&](const SourceStudy& each) { return std::ranges::count(each.manifest.study.axes, column) > 0; });
  }

  // Whether one workload has run on JVMs that differ in more than the axes say.
  [[nodiscard]] bool mixes_unlike_runs() const {
    const bool names_workload = std::ranges::count(names_, kWorkloadAxis) > 0;
    std::map<std::string, std::string> jvm_of_workload;
    std::map<std::pair<AxisValues, std::uint64_t>, RunRow> seen;
    const auto course = [](const RunRow& run) { return std::pair{run[kMeasures.allocated], run[kMeasures.elapsed]}; };
    for (const SourceStudy& source : sources_) {
      const std::string jvm = source.jvm_identity();
      for (const RunRow& run : source.runs.rows()) {
        const std::string workload = names_workload ? cell(source, run, std::string(kWorkloadAxis)) : "";
        if (jvm_of_workload.try_emplace(workload, jvm).first->second != jvm) return true;
        if (course(seen.try_emplace({values_of(source, run), run.get(kRuns.seed)}, run).first->second) != course(run))
          return true;
      }
    }
    return false;
  }

  const Sources& sources_;
  std::vector<std::string> names_;
};

// A user may give the value as the scenario has it, or as the table does.
bool is_cell_of(const std::string& cell, const std::string& value) {
  return absl::EqualsIgnoreCase(cell, value) || absl::EqualsIgnoreCase(cell, as_cell_text(value));
}

void keep_matching(std::vector<TakenRun>& runs, const JoinedAxes& axes, const RunCondition& condition) {
  std::vector<std::string_view> columns(axes.names().begin(), axes.names().end());
  std::ranges::copy(runs.front().row.column_names(), std::back_inserter(columns));
  if (std::ranges::count(columns, condition.column) == 0) {
    throw InputError(fmt::format("--where: runs.csv has no column \"{}\"{}", condition.column,
                                 suggest_name(condition.column, columns)));
  }
  constexpr std::size_t kMostNamed = 30;
  std::vector<std::string> present;
  std::set<std::string> matched;
  std::erase_if(runs, [&](const TakenRun& run) {
    const std::string cell = axes.cell(*run.source, run.row, condition.column);
    if (present.size() < kMostNamed) add_once(present, cell);
    bool is_taken = false;
    for (const std::string& value : condition.values) {
      if (!is_cell_of(cell, value)) continue;
      matched.insert(value);
      is_taken = true;
    }
    return !is_taken;
  });
  for (const std::string& value : condition.values) {
    if (matched.contains(value)) continue;
    throw InputError(
        fmt::format("--where: no run has {}={}; expected {}", condition.column, value, readable_list(present, "or")));
  }
}

// Settings stand in the order of a sweep, with each axis's values as they first appear.
class SettingOrder {
 public:
  explicit SettingOrder(std::span<const TakenRun> runs) : ranks_(runs.front().label.axis_values.size()) {
    for (const TakenRun& run : runs) {
      for (std::size_t i = 0; i < ranks_.size(); ++i) ranks_[i].try_emplace(run.label.axis_values[i], ranks_[i].size());
    }
  }

  // A value that was not taken counts as its axis's first.
  [[nodiscard]] std::vector<std::size_t> place_of(const AxisValues& values) const {
    std::vector<std::size_t> place;
    for (std::size_t i = 0; i < ranks_.size(); ++i)
      place.push_back(ranks_[i].contains(values[i]) ? ranks_[i].at(values[i]) : 0);
    return place;
  }

 private:
  std::vector<std::map<std::string, std::size_t>> ranks_;
};

// By setting. A sweep that compares all its settings with the first has none, and the excerpt then does the same.
std::map<std::uint64_t, AxisValues> baselines_in(const SourceStudy& source, const JoinedAxes& axes) {
  const auto is_against_first = [](const RunRow& run) { return run.get(kRuns.baseline_setting) == 1; };
  if (source.manifest.study.kind == StudyKind::run && std::ranges::all_of(source.runs.rows(), is_against_first))
    return {};
  std::map<std::uint64_t, AxisValues> values;
  for (const RunRow& run : source.runs.rows()) values.try_emplace(run.get(kRuns.setting), axes.values_of(source, run));
  return values;
}

// A run that several studies have is taken once.
std::vector<TakenRun> numbered(std::span<const TakenRun> runs, const Sources& sources, const JoinedAxes& axes) {
  const SettingOrder order(runs);
  std::map<std::vector<std::size_t>, std::map<std::uint64_t, TakenRun>> by_setting;
  for (const TakenRun& run : runs)
    by_setting[order.place_of(run.label.axis_values)].try_emplace(run.row.get(kRuns.seed), run);
  std::map<std::vector<std::size_t>, std::uint64_t> numbers;
  for (const auto& [place, replications] : by_setting) numbers.emplace(place, numbers.size() + 1);
  std::map<const SourceStudy*, std::map<std::uint64_t, AxisValues>> baselines;
  for (const SourceStudy& source : sources) baselines[&source] = baselines_in(source, axes);

  std::vector<TakenRun> ordered;
  for (const auto& [place, replications] : by_setting) {
    const TakenRun& first = replications.begin()->second;
    std::uint64_t baseline = 1;
    if (const std::map<std::uint64_t, AxisValues>& own = baselines[first.source]; !own.empty()) {
      const auto found = numbers.find(order.place_of(own.at(first.row.get(kRuns.baseline_setting))));
      baseline = found == numbers.end() ? numbers[place] : found->second;
    }
    for (const auto& [seed, run] : replications) {
      RunLabel& label = ordered.emplace_back(run).label;
      label.run = ordered.size();
      label.setting = numbers[place];
      label.baseline_setting = baseline;
    }
  }
  return ordered;
}

}  // namespace

Arrangement arrange_runs(const Sources& sources, std::span<const RunCondition> conditions) {
  const JoinedAxes axes(sources);
  std::vector<TakenRun> runs;
  for (const SourceStudy& source : sources) {
    for (const RunRow& run : source.runs.rows())
      runs.push_back({&source, run, {.axis_values = axes.values_of(source, run)}});
  }
  for (const RunCondition& condition : conditions) keep_matching(runs, axes, condition);
  return {axes.names(), numbered(runs, sources, axes)};
}

}  // namespace gcsim
