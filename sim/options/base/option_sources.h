#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace gcsim {

// The value of --take: [FILE:]LINE[.N], where N counts the alternatives that share the line.
struct Take {
  std::string file;
  std::uint64_t line = 0;
  std::size_t ordinal = 1;
};

// The values that the user gives to variables, as the environment would.
using GivenVariables = std::map<std::string, std::string, std::less<>>;

// All that the user gives of a JVM's options.
struct OptionSources {
  std::vector<std::string> files;
  std::vector<std::string> typed;  // They come after those of the files.
  std::vector<Take> takes;
  GivenVariables variables;
};

}  // namespace gcsim
