#include "sim/scenario/overrides.h"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "model/config/options.h"
#include "sim/recorder/bundled_trace.h"
#include "sim/scenario/axis_names.h"
#include "sim/scenario/jvm_options.h"
#include "sim/scenario/known_options.h"
#include "sim/scenario/sweep.h"

namespace gcsim {
namespace {

json::Node value_of(const std::string& option, std::string_view text) {
  return json::Node::parse("null", option).holding(text);
}

// An override of something that the scenario sweeps would be lost to the axis, so the axis narrows to that one value.
template <class Matches>
void pin_axes(ScenarioFile& file, const json::Node& value, Matches matches) {
  const std::optional<json::Node> sweep = file.root().member("sweep");
  if (!sweep) return;
  for (const auto& [key, axis] : sweep->members()) {
    const std::vector<std::string> names = axis_names(key);
    if (std::ranges::none_of(names, matches)) continue;
    if (names.size() > 1) {
      axis.fail(fmt::format(
          "the command line sets one of these paired values; change the axis instead, with --set 'sweep.{}=[...]'",
          key));
    }
    file.set("sweep." + key, value.in_list());
    file.erase("baseline." + key);
  }
}

void assign_value(ScenarioFile& file, const std::string& key, const json::Node& value) {
  file.set(key, value);
  file.take_in_costs("");
  if (key == "sweep") file.erase("baseline");
  pin_axes(file, value, [&](const std::string& axis) { return axis == key; });
  file.take_in_workloads("");
}

// A collector on the command line also settles `collector`, which would otherwise replace it unseen.
void override_collector(ScenarioFile& file, const std::vector<std::string>& options, CollectorKind typed) {
  Scenario scenario = file.read();
  if (has_several_jdks(file)) scenario.flags = options_known_to(scenario.jdk(), scenario.flags);
  const std::vector<CollectorKind> asked = collectors_asked_for(file.root().blame([&] {
    if (!scenario.collector) return request_of(scenario, options);
    Request request = request_of(scenario);
    add_options(request, options);
    return request;
  }));
  if (asked.size() > 1) {
    file.root().fail(
        fmt::format("the scenario and the command line ask for different collectors, {} and {}, which java refuses; "
                    "--set collector={} replaces the scenario's",
                    asked[0]->name, asked[1]->name, typed->name));
  }
  assign_value(file, "collector", value_of("collector", asked.front()->name));
}

}  // namespace

bool has_several_jdks(const ScenarioFile& file) {
  const std::optional<json::Node> compare = file.root().member("compare");
  return (compare && compare->member("jdks")) || is_swept(file.root(), "jdk");
}

void override_options(ScenarioFile& file, const std::vector<std::string>& options) {
  // Another of the JDKs may have an option that this one lacks. Each setting checks its own.
  const std::vector<std::string> known = has_several_jdks(file) ? options_known_to(file.jdk(), options) : options;
  const Request request = parse_options(known, jdk_that_reads(known, file.jdk()));
  for (const std::string_view name : request.given_flags) {
    const FlagSpec* const flag = find_flag(name);
    pin_axes(file, value_of(std::string(name), flag->text_in(request.flags)),
             [&](const std::string& axis) { return flag_named(axis) == flag; });
  }
  if (request.gives(&Flags::max_heap_size)) {
    for (const char* const key : {"heap_factor", "sweep.heap_factor", "baseline.heap_factor"}) file.erase(key);
  }
  if (const auto typed = collectors_asked_for(request); typed.size() == 1)
    override_collector(file, known, typed.front());
  file.append_options(options);
}

Assignment parse_assignment(const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos) throw InputError(fmt::format("--set {}: expected KEY=VALUE", text));
  return {text.substr(0, equals), text.substr(equals + 1)};
}

bool Assignment::sets(std::string_view path) const { return path == key || path.starts_with(key + '.'); }

void override_value(ScenarioFile& file, const Assignment& assignment) {
  const std::string& key = assignment.key;
  std::string text = assignment.value;
  if (key == "workload.trace") {
    // It was typed relative to the current folder, not the scenario's.
    if (!is_bundled_trace(text)) text = std::filesystem::absolute(text);
    file.erase("workload");
  }
  const json::Node value = value_of("--set " + key, text);
  if (names_jvm_options(key)) return override_options(file, options_for(key, value));
  assign_value(file, key, value);
}

}  // namespace gcsim
