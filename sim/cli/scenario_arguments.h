#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/cli/command.h"
#include "sim/options/base/option_sources.h"
#include "sim/scenario/overrides.h"
#include "sim/scenario/scenario_file.h"

namespace gcsim {

// A trace that is named as gcsim writes them stands for the scenario that has nothing else.
ScenarioFile scenario_or_trace(const std::string& argument);

// SCENARIO and its overrides, for every command that reads one.
class ScenarioArguments {
 public:
  void declare(Arguments& arguments);
  // `assignments` are those that the command's own options stand for. They override --set.
  [[nodiscard]] ScenarioFile load(const Console& console, std::vector<Assignment> assignments = {}) const;

 private:
  std::string scenario_;
  std::vector<std::string> assignments_;
  OptionSources options_;
  std::optional<std::string> format_;
  bool allow_unmodelled_ = false;
};

}  // namespace gcsim
