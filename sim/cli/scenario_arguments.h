#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/cli/command.h"
#include "sim/options/base/option_sources.h"
#include "sim/scenario/scenario_file.h"

namespace gcsim {

// SCENARIO and its overrides, for every command that reads one.
class ScenarioArguments {
 public:
  void declare(Arguments& arguments);
  // `names_collectors` is whether the command will name the collectors itself.
  [[nodiscard]] ScenarioFile load(const Console& console, bool names_collectors = false) const;

 private:
  void add_options(ScenarioFile& file, const Console& console, bool names_collectors) const;
  [[nodiscard]] bool sets(std::string_view key) const;

  std::string scenario_;
  std::vector<std::string> assignments_;
  OptionSources options_;
  std::optional<std::string> format_;
  bool allow_unmodelled_ = false;
};

}  // namespace gcsim
