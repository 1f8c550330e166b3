// A workload that is given by the name of a trace, a scenario file or a bundled scenario. What the name stands for is
// put in its place, so that a study's manifest has all of it.

#include <algorithm>
#include <array>
#include <filesystem>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "reports/tables/settings.h"
#include "sim/recorder/bundled_trace.h"
#include "sim/scenario/input_files.h"
#include "sim/scenario/scenario_file.h"
#include "sim/scenario/sweep.h"

namespace gcsim {
namespace {

// A key of a scenario that belongs to its workload, and how it joins the study that names that scenario.
struct BroughtKey {
  const char* name;
  void (*bring)(Json& study, const char* key, const json::Node& value);
};

void bring_instead(Json& study, const char* key, const json::Node& value) { study[key] = value.value(); }

void bring_unless_given(Json& study, const char* key, const json::Node& value) {
  if (!study.contains(key)) study[key] = value.value();
}

void bring_parts_not_given(Json& study, const char* key, const json::Node& value) {
  Json merged = value.value();
  if (study.contains(key)) merged.merge_patch(study[key]);
  study[key] = std::move(merged);
}

void bring_as_further_items(Json& study, const char* key, const json::Node& value) {
  if (study.contains(key) && !study[key].is_array()) return;  // Reading the study will refuse that.
  for (const std::string& item : json::list(json::text()).read(value)) study[key].push_back(item);
}

constexpr auto kBroughtKeys = std::to_array<BroughtKey>({
    {"workload", bring_instead},
    {"caveats", bring_as_further_items},
    {"min_heap", bring_unless_given},
    {"finalizer_time", bring_unless_given},
    {"costs", bring_parts_not_given},
});

[[noreturn]] void refuse_to_bring(const json::Node& value) {
  std::string names;
  for (const BroughtKey& key : kBroughtKeys) names += fmt::format("`{}`, ", key.name);
  value.fail(fmt::format("a workload brings only {}and its `name`", names));
}

bool has_own_workload(const Json& value) { return value.is_object() && value.contains("workload"); }

}  // namespace

Json ScenarioFile::program_named(const std::string& name, const std::filesystem::path& folder) const {
  // A path that was typed on the command line is not relative to this scenario.
  const bool is_beside = folder == std::filesystem::path(source_).parent_path();
  const auto as_seen_from_here = [&](const std::filesystem::path& path) {
    return (is_beside ? path : std::filesystem::absolute(folder / path)).string();
  };
  if (is_bundled_trace(name)) return {{"name", name}, {"workload", {{"trace", name}}}};
  if (may_be_trace_file(folder / name)) return {{"name", name}, {"workload", {{"trace", as_seen_from_here(name)}}}};

  const ScenarioFile other = open(folder / name, name);
  if (is_swept(other.root_, kWorkloadAxis))
    throw InputError(name + " has several workloads; expected a scenario of one");
  const WorkloadSource workload = other.read().workload;
  Json program{{"name", name}};
  for (const BroughtKey& key : kBroughtKeys) {
    if (const std::optional<json::Node> value = other.root_.member(key.name)) program[key.name] = value->value();
  }
  if (workload.is_file()) {
    Json& trace = program["workload"]["trace"];
    trace = as_seen_from_here(std::filesystem::path(name).parent_path() / trace.get<std::string>());
  }
  return program;
}

void ScenarioFile::take_in_workloads(const std::string& folder) {
  Json document = root_.value();
  const auto named = [&](const json::Node& name) {
    return name.blame([&] { return program_named(name.spelling(), folder); });
  };
  const auto swept = swept_values(root_, kWorkloadAxis, document);
  for (const auto& [value, place] : swept) {
    if (value.kind() == json::Kind::text) *place = named(value);
  }
  const std::optional<json::Node> own = root_.member("workload");
  const bool is_named = own && own->kind() == json::Kind::text;
  if (!swept.empty() && (!own || is_named)) {
    Json first = *swept.front().second;
    document["workload"] = has_own_workload(first) ? std::move(first["workload"]) : std::move(first);
  }
  root_ = root_.changed_to(std::move(document));
  if (is_named && swept.empty()) set_axis(std::string(kWorkloadAxis), {named(*own), source_});
}

void ScenarioFile::set_axis(const std::string& path, const json::Node& value) {
  if (path != kWorkloadAxis || !has_own_workload(value.value())) return set(path, value);
  Json document = root_.value();
  for (const auto& [key, part] : value.members()) {
    if (key == "name") continue;
    const auto* const brought = std::ranges::find(kBroughtKeys, key, &BroughtKey::name);
    if (brought == kBroughtKeys.end()) refuse_to_bring(part);
    brought->bring(document, brought->name, part);
  }
  root_ = root_.changed_to(std::move(document));
}

}  // namespace gcsim
