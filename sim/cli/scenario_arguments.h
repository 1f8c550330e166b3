#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "sim/cli/command.h"
#include "sim/options/base/option_sources.h"
#include "sim/scenario/overrides.h"
#include "sim/scenario/scenario_file.h"

namespace gcsim {

// The scenario that has nothing else.
ScenarioFile scenario_of_trace(const std::filesystem::path& trace);
// A trace that is named as gcsim writes them stands for that.
ScenarioFile scenario_or_trace(const std::string& argument);

// The options that change a scenario.
struct ScenarioOverrides {
  void declare(Arguments& arguments);
  // `more` are those that the command's own options stand for. They override --set.
  [[nodiscard]] ScenarioFile applied_to(ScenarioFile file, const Console& console,
                                        std::vector<Assignment> more = {}) const;

  std::vector<std::string> assignments;
  OptionSources options;
  std::optional<std::string> format;
  bool allow_unmodelled = false;
};

// SCENARIO and its overrides, for every command that reads one.
class ScenarioArguments {
 public:
  void declare(Arguments& arguments);
  [[nodiscard]] ScenarioFile load(const Console& console, std::vector<Assignment> assignments = {}) const;

 private:
  std::string scenario_;
  ScenarioOverrides overrides_;
};

}  // namespace gcsim
