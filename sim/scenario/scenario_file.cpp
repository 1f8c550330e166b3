#include "sim/scenario/scenario_file.h"

#include <filesystem>

#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "model/base/nearest_name.h"
#include "model/config/options.h"
#include "sim/recorder/bundled_trace.h"
#include "sim/scenario/examples.h"
#include "sim/scenario/input_files.h"
#include "sim/scenario/sweep.h"
#include "sim/system/limits.h"

namespace gcsim {
namespace {

namespace fs = std::filesystem;

// The keys of `sweep` and `baseline` are dotted paths themselves.
std::vector<std::string> steps_of(const std::string& path) {
  if (path.starts_with("sweep.") || path.starts_with("baseline.")) return absl::StrSplit(path, absl::MaxSplits('.', 1));
  std::vector<std::string> steps = absl::StrSplit(path, absl::MaxSplits('.', limits::kJsonDepth));
  if (steps.size() > limits::kJsonDepth) throw InputError(fmt::format("nested more than {} deep", limits::kJsonDepth));
  return steps;
}

Json& step_into(Json& parent, const std::string& step) {
  if (parent.is_object() || parent.is_null()) return parent[step];
  if (!parent.is_array()) {
    throw InputError(fmt::format("{:.60} has no parts, so none named \"{:.60}\"",
                                 parent.dump(-1, ' ', false, Json::error_handler_t::replace), step));
  }
  std::vector<std::string> names;
  for (std::size_t i = 0; i < parent.size(); ++i) {
    const bool named = parent[i].contains("name") && parent[i]["name"].is_string();
    names.push_back(named ? parent[i]["name"].get<std::string>() : std::to_string(i));
    if (step == names.back() || step == std::to_string(i)) return parent[i];
  }
  const std::vector<std::string_view> known(names.begin(), names.end());
  throw InputError(fmt::format("the list of {} has no item \"{}\"{}", parent.size(), step, suggest_name(step, known)));
}

// Workloads, sweeps and costs stay as they were written.
Json with_defaults(const json::Form& form, const Json& given) {
  Json full = Json::object();
  for (const json::KeyForm& key : form.keys) {
    if (key.name == "machine") {
      full[key.name] = with_defaults(*key.form, given.value(key.name, Json::object()));
    } else if (given.contains(key.name)) {
      full[key.name] = given[key.name];
    } else if (!key.default_value.empty()) {
      full[key.name] = Json::parse(key.default_value);
    }
  }
  return full;
}

}  // namespace

ScenarioFile ScenarioFile::load(const std::string& path_or_name) {
  ScenarioFile file = open(path_or_name, path_or_name);
  file.take_in_workloads(fs::path(path_or_name).parent_path());
  return file;
}

ScenarioFile ScenarioFile::parse(std::string_view text, const std::string& source) {
  ScenarioFile file = parse_alone(text, source);
  file.take_in_workloads(fs::path(source).parent_path());
  return file;
}

ScenarioFile ScenarioFile::open(const std::string& path, const std::string& bundled_name) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (fs::exists(status) && !fs::is_directory(status)) return parse_alone(read_json_text(path), path);
  const std::string_view problem = fs::exists(status) ? "a folder, not a scenario" : "no such file or bundled scenario";
  return parse_alone(find_example(bundled_name, problem).text, bundled_name);
}

ScenarioFile ScenarioFile::parse_alone(std::string_view text, const std::string& source) {
  json::Node root = json::Node::parse(text, source);
  if (root.kind() != json::Kind::object) root.fail_expecting("a scenario, which is an object");
  if (const auto version = root.member("version"); version && version->whole_number() > kScenarioVersion) {
    version->fail(fmt::format("this gcsim reads scenarios up to version {}; a later one is needed", kScenarioVersion));
  }
  ScenarioFile file(std::move(root), source);
  file.take_in_costs(fs::path(source).parent_path());
  return file;
}

void ScenarioFile::take_in_costs(const std::string& folder) {
  const std::optional<json::Node> name = root_.member("costs");
  if (!name || name->kind() != json::Kind::text) return;
  const std::string path = fs::path(folder) / name->spelling();
  const json::Node costs = json::Node::parse(name->blame([&] { return read_json_text(path); }), path);
  costs_type().read(costs);  // Here an error can name that file.
  set("costs", costs);
}

void ScenarioFile::set(const std::string& path, const json::Node& value) {
  Json document = root_.value();
  Json* place = &document;
  value.blame([&] {
    for (const std::string& step : steps_of(path)) place = &step_into(*place, step);
  });
  *place = value.value();
  root_ = root_.changed_to(std::move(document));
}

void ScenarioFile::erase(const std::string& path) {
  Json document = root_.value();
  Json* parent = &document;
  const std::vector<std::string> steps = steps_of(path);
  for (std::size_t i = 0; i + 1 < steps.size(); ++i) {
    if (!parent->contains(steps[i])) return;
    parent = &(*parent)[steps[i]];
  }
  if (parent->is_object()) parent->erase(steps.back());
  root_ = root_.changed_to(std::move(document));
}

void ScenarioFile::append_options(std::span<const std::string> options) {
  if (options.empty()) return;
  Json document = root_.value();
  const auto append = [&](Json& flags) {
    flags = jvm_options_type().read({flags, source_ + ": flags"});
    for (const std::string& option : options) flags.push_back(option);
  };
  append(document.emplace("flags", Json::array()).first.value());
  for (const auto& swept : swept_values(root_, "flags", document)) append(*swept.second);
  root_ = root_.changed_to(std::move(document));
}

void ScenarioFile::add_caveats(std::span<const std::string> caveats) {
  if (caveats.empty()) return;
  std::vector<std::string> all = read().caveats;
  all.insert(all.end(), caveats.begin(), caveats.end());
  Json document = root_.value();
  document["caveats"] = all;
  root_ = root_.changed_to(std::move(document));
}

Scenario ScenarioFile::read() const {
  Scenario scenario = scenario_type().read(root_);
  scenario.collector_source = collector_source_;
  if (scenario.name.empty()) scenario.name = fs::path(source_).stem();
  if (WorkloadSource& workload = scenario.workload; workload.is_trace()) {
    workload.trace = path_of(workload.trace);
    workload.head = heads_->of(workload.trace);
  }
  if (!root_.member("jdk")) scenario.jdk_version = jdk().version;
  scenario.machine.processors = recorded_processors().value_or(scenario.machine.processors);
  return scenario;
}

std::optional<TraceInfo> ScenarioFile::head_of_trace() const {
  const std::optional<json::Node> workload = root_.member("workload");
  const auto trace = workload && workload->kind() == json::Kind::object ? workload->member("trace") : std::nullopt;
  if (!trace || trace->kind() != json::Kind::text) return std::nullopt;
  return heads_->of(path_of(trace->spelling()));
}

std::optional<unsigned> ScenarioFile::recorded_processors() const {
  const std::optional<json::Node> machine = root_.member("machine");
  const std::optional<TraceInfo> head = head_of_trace();
  return !head || (machine && machine->member("processors")) ? std::nullopt : head->processors;
}

std::string ScenarioFile::path_of(const std::string& trace) const {
  return is_bundled_trace(trace) ? trace : (fs::path(source_).parent_path() / trace).string();
}

const Jdk& ScenarioFile::jdk() const {
  if (const std::optional<json::Node> version = root_.member("jdk")) return nearest_jdk(jdk_type().read(*version));
  const std::optional<TraceInfo> head = head_of_trace();
  return head && head->jdk ? nearest_jdk(*head->jdk) : kDefaultJdk;
}

std::vector<ScenarioFile> ScenarioFile::with_each_workload() const {
  std::vector<ScenarioFile> files;
  const Scenario scenario = read();
  for (const Axis& axis : scenario.sweep) {
    for (std::size_t i = 0; i < axis.names.size(); ++i) {
      if (axis.names[i] != "workload" && axis.names[i] != "workload.trace") continue;
      for (const auto& point : axis.points) files.emplace_back(*this).set_axis(axis.names[i], point[i].value);
    }
  }
  return files.empty() ? std::vector{*this} : files;
}

json::Node ScenarioFile::resolved() const {
  const Scenario scenario = read();
  Json given = root_.value();
  given.erase("$schema");
  given["name"] = scenario.name;
  given["flags"] = scenario.flags;
  given["jdk"] = scenario.jdk_version;
  Json full = with_defaults(*scenario_type().form, given);
  full["machine"]["processors"] = scenario.machine.processors;
  // Recordings that are swept keep their own.
  for (const ScenarioFile& file : with_each_workload()) {
    if (file.jdk().version != jdk().version) full.erase("jdk");
    if (file.recorded_processors() != recorded_processors()) full["machine"].erase("processors");
  }
  return {std::move(full), source_};
}

}  // namespace gcsim
