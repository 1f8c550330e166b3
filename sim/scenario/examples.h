#pragma once

#include <span>
#include <string>
#include <string_view>

namespace gcsim {

// A file of scenarios/, as built into the program.
struct Example {
  std::string_view name;
  std::string_view text;
};

// In the order of their names.
std::span<const Example> examples();

// The first sentence of its description.
std::string summary_of(const Example& example);

// Its workload is a bundled trace, and it sweeps nothing.
bool is_recorded_program(const Example& example);

// If there is none, an InputError says "NAME: PROBLEM" and suggests another.
const Example& find_example(std::string_view name, std::string_view problem);

}  // namespace gcsim
