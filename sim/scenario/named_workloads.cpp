// A workload that is given by the name of a trace, a scenario file or a bundled scenario. What the name stands for is
// put in its place, so that a study's manifest has all of it.

#include <algorithm>
#include <filesystem>

#include <nlohmann/json.hpp>

#include "reports/tables/settings.h"
#include "sim/recorder/bundled_trace.h"
#include "sim/scenario/input_files.h"
#include "sim/scenario/scenario_file.h"

namespace gcsim {
namespace {

// Each with its place in `document`, which is a copy of the root.
std::vector<std::pair<json::Node, Json*>> swept_workloads(const json::Node& root, Json& document) {
  std::vector<std::pair<json::Node, Json*>> found;
  const std::optional<json::Node> sweep = root.member("sweep");
  if (!sweep || sweep->kind() != json::Kind::object) return found;
  for (const auto& [key, axis] : sweep->members()) {
    const std::vector<std::string> names = axis_names(key);
    const auto place = static_cast<std::size_t>(std::ranges::find(names, kWorkloadAxis) - names.begin());
    if (place == names.size()) continue;
    Json& values = document["sweep"][key];
    if (axis.kind() == json::Kind::object && names.size() == 1) {
      for (const auto& [label, value] : axis.members()) found.emplace_back(value, &values[label]);
    }
    if (axis.kind() != json::Kind::list) continue;
    for (std::size_t i = 0; const json::Node& point : axis.items()) {
      Json& copy = values[i++];
      if (names.size() == 1) found.emplace_back(point, &copy);
      if (names.size() > 1 && copy.is_array() && copy.size() > place)
        found.emplace_back(point.items()[place], &copy[place]);
    }
  }
  return found;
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
  const std::optional<json::Node> sweep = other.root_.member("sweep");
  if (sweep && sweep->kind() == json::Kind::object && sweep->member("workload"))
    throw InputError(name + " has several workloads; expected a scenario of one");
  const WorkloadSource workload = other.read().workload;
  Json program{{"name", name}};
  for (const char* const key : {"workload", "caveats", "min_heap", "finalizer_time", "costs"}) {
    if (other.root_.member(key)) program[key] = other.root_.value()[key];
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
  const auto swept = swept_workloads(root_, document);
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
    if (key == "workload") {
      document[key] = part.value();
    } else if (key == "min_heap" || key == "finalizer_time") {
      document.emplace(key, Json(part.value()));
    } else if (key == "costs") {
      Json costs = part.value();
      costs.merge_patch(document.value(key, Json::object()));
      document[key] = std::move(costs);
    } else if (key == "caveats") {
      for (const std::string& caveat : json::list(json::text()).read(part)) document[key].push_back(caveat);
    } else if (key != "name") {
      part.fail("a workload brings only `workload`, `name`, `caveats`, `min_heap`, `finalizer_time` and `costs`");
    }
  }
  root_ = root_.changed_to(std::move(document));
}

}  // namespace gcsim
