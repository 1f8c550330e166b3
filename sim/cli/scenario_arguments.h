#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/cli/command.h"
#include "sim/scenario/scenario_file.h"

namespace gcsim {

// SCENARIO and its overrides, for every command that reads one.
class ScenarioArguments {
 public:
  void declare(Arguments& arguments);
  [[nodiscard]] ScenarioFile load(const Console& console) const;

 private:
  std::string scenario_;
  std::vector<std::string> assignments_;
  std::vector<std::string> options_files_;
  std::vector<std::string> jvm_options_;
  std::optional<std::string> format_;
};

}  // namespace gcsim
