#include "sim/studies/compare/compared_jdks.h"

#include <algorithm>
#include <iterator>
#include <set>

#include <fmt/format.h>

#include "reports/study/accuracy.h"
#include "reports/tables/settings.h"
#include "reports/text/readable.h"
#include "sim/options/option_files.h"
#include "sim/scenario/known_options.h"

namespace gcsim {
namespace {

using Options = std::vector<std::string>;

std::vector<unsigned> swept_jdks(const Scenario& scenario) {
  std::vector<unsigned> versions;
  for (const Axis& axis : scenario.sweep) {
    const auto name = std::ranges::find(axis.names, jdk_axis());
    if (name == axis.names.end()) continue;
    for (const std::vector<AxisValue>& point : axis.points)
      versions.push_back(jdk_type().read(point[name - axis.names.begin()].value));
  }
  return versions;
}

void remove_swept_jdks(ScenarioFile& file, const Scenario& scenario) {
  for (const Axis& axis : scenario.sweep) {
    if (axis.names.size() > 1 && std::ranges::count(axis.names, jdk_axis()) > 0)
      axis.place.fail("`compare` is given its JDKs, so `jdk` cannot be paired here");
  }
  file.erase("sweep." + jdk_axis());
}

// An option that no JDK has stays, and so is refused.
void remove_options_of_other_jdks(Scenario& scenario, std::span<const unsigned> versions, StudyInfo& study) {
  const Options known = options_known_to(scenario.jdk(), scenario.flags);
  if (known.size() == scenario.flags.size()) return;
  std::set<std::string> foreign;
  for (const unsigned version : versions) {
    const Options theirs = options_known_to(nearest_jdk(version), scenario.flags);
    foreign.insert(theirs.begin(), theirs.end());
  }
  for (const std::string& option : known) foreign.erase(option);
  std::erase_if(scenario.flags, [&](const std::string& option) { return foreign.contains(option); });
  Options missed;
  std::ranges::remove_copy_if(foreign, std::back_inserter(missed), turns_on_collector);
  if (missed.empty()) return;
  add_note(study, fmt::format("JDK {} does not accept {}, so its runs are without {}.", scenario.jdk_version,
                              readable_list(missed), missed.size() == 1 ? "that option" : "those options"));
}

// Only the default JDK stands in for the preferred one.
unsigned jdk_that_has(CollectorKind collector, unsigned preferred) {
  const bool stays = collector->jdks.has(nearest_jdk(preferred).version) || !collector->jdks.has(kDefaultJdk.version);
  return stays ? preferred : kDefaultJdk.version;
}

void add_jdk_axis(StudyDesign& design, std::span<const unsigned> versions) {
  AddedAxis& axis = design.axes.emplace_back(AddedAxis{jdk_axis(), {}});
  for (std::set<Jdk> profiles; const unsigned version : versions) {
    if (profiles.insert(nearest_jdk(version)).second) axis.values.push_back(std::to_string(version));
  }
}

// Of each workload that is swept, or else of the scenario's own.
std::set<unsigned> recorded_jdks(ScenarioFile file) {
  file.erase(jdk_axis());
  std::set<unsigned> versions;
  for (const ScenarioFile& each : file.with_each_workload()) versions.insert(each.jdk().version);
  return versions;
}

void note_lacking_collectors(StudyInfo& study, std::span<const unsigned> versions,
                             std::span<const CollectorKind> collectors) {
  for (const CollectorKind collector : collectors) {
    std::vector<std::string> lacking;
    for (const unsigned version : std::set(versions.begin(), versions.end())) {
      if (!collector->jdks.has(nearest_jdk(version).version)) lacking.push_back(std::to_string(version));
    }
    if (lacking.empty()) continue;
    if (collector->jdks.first > JdkSpan::kOldest) {
      add_note(
          study,
          fmt::format("{} is left out on JDK {}, where gcsim does not model it; give a later one, as with --jdks {}.",
                      collector->title, readable_list(lacking),
                      std::max(collector->jdks.first, collector->earliest_rules)));
      continue;
    }
    add_note(study, fmt::format("{} is left out on JDK {}, which {} not have it.", collector->title,
                                readable_list(lacking), lacking.size() == 1 ? "does" : "do"));
  }
}

void give_each_collector_a_jdk(StudyDesign& design, const std::set<unsigned>& recordings,
                               std::span<const CollectorKind> collectors) {
  std::vector<unsigned> versions;
  bool moves_any = false;
  std::vector<CollectorKind> unmoved(collectors.begin(), collectors.end());
  std::erase_if(unmoved, [](CollectorKind each) { return each->jdks.has(kDefaultJdk.version); });
  note_lacking_collectors(design.study, std::vector(recordings.begin(), recordings.end()), unmoved);
  for (const unsigned recorded : recordings) {
    for (const CollectorKind collector : collectors) {
      versions.push_back(jdk_that_has(collector, recorded));
      if (versions.back() == recorded) continue;
      moves_any = true;
      add_note(design.study, fmt::format("{} recording is of JDK {}, which has no {}, so {} runs on JDK {}{}.",
                                         recordings.size() == 1 ? "The" : "A", recorded, collector->title,
                                         collector->title, versions.back(), recordings.size() == 1 ? "" : " for it"));
    }
  }
  if (moves_any) add_jdk_axis(design, versions);
  design.adapt = [moves_any](Scenario& scenario, StudyInfo& study) {
    if (!moves_any) return scenario.collector.value()->jdks.has(scenario.jdk().version);
    const unsigned named = scenario.workload.head.value_or(TraceInfo{}).jdk.value_or(kDefaultJdk.version);
    const unsigned recorded = nearest_jdk(named).version;
    if (scenario.jdk_version != jdk_that_has(scenario.collector.value(), recorded)) return false;
    if (!scenario.collector.value()->jdks.has(scenario.jdk().version)) return false;
    remove_options_of_other_jdks(scenario, {&recorded, 1}, study);
    return true;
  };
}

}  // namespace

void add_compared_jdks(StudyDesign& design, ScenarioFile& file, std::span<const CollectorKind> collectors) {
  const Scenario scenario = file.read();
  std::vector<unsigned> versions = scenario.compare.jdks;
  if (versions.empty()) {
    versions = swept_jdks(scenario);
  } else {
    remove_swept_jdks(file, scenario);
    add_jdk_axis(design, versions);
  }
  if (versions.empty()) {
    // A manifest's scenario spells out the recording's JDK, and must repeat the study.
    const std::set<unsigned> recorded = recorded_jdks(file);
    if (!file.root().member(jdk_axis()) || recorded == std::set{scenario.jdk_version}) {
      return give_each_collector_a_jdk(design, recorded, collectors);
    }
    versions = {scenario.jdk_version};
  }
  note_lacking_collectors(design.study, versions, collectors);
  versions.push_back(scenario.jdk_version);  // The options may have been written for it.
  design.adapt = [versions](Scenario& setting, StudyInfo& study) {
    if (!setting.collector.value()->jdks.has(setting.jdk().version)) return false;
    remove_options_of_other_jdks(setting, versions, study);
    return true;
  };
}

}  // namespace gcsim
