#include "sim/scenario/examples.h"

#include <vector>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/base/nearest_name.h"
#include "sim/scenario/scenario_file.h"

namespace gcsim {

std::span<const Example> examples() {
  static const std::vector<Example> all{
#include "example_rows.inc"
  };
  return all;
}

std::string summary_of(const Example& example) {
  const std::string description = ScenarioFile::parse(example.text, std::string(example.name)).read().description;
  const std::size_t end = description.find(". ");
  return end == std::string::npos ? description : description.substr(0, end + 1);
}

bool is_recorded_program(const Example& example) {
  const Scenario scenario = ScenarioFile::parse(example.text, std::string(example.name)).read();
  return scenario.workload.is_trace() && scenario.sweep.empty();
}

const Example& find_example(std::string_view name, std::string_view problem) {
  std::vector<std::string_view> names;
  for (const Example& example : examples()) {
    if (example.name == name) return example;
    names.push_back(example.name);
  }
  throw InputError(fmt::format("{}: {}{}", name, problem, suggest_name(name, names)));
}

}  // namespace gcsim
