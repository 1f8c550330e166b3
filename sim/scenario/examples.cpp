#include "sim/scenario/examples.h"

#include <vector>

#include <fmt/format.h>

#include "model/input_error.h"
#include "model/nearest_name.h"

namespace gcsim {

std::span<const Example> examples() {
  static const std::vector<Example> all{
#include "example_rows.inc"
  };
  return all;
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
