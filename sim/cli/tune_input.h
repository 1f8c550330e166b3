#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/cli/scenario_arguments.h"
#include "sim/engine/engine.h"

namespace gcsim {

// What `tune` takes: a scenario, a trace or a GC log, with overrides.
class TuneInput {
 public:
  void declare(Arguments& arguments);
  // Those of the real command. They come before the typed ones.
  void add_options(std::span<const std::string> options);

  // A log is fitted, as `fit` does it. The scenario has no sweep.
  [[nodiscard]] ScenarioFile load(Engine& engine, const Console& console) const;

 private:
  [[nodiscard]] ScenarioFile read(Engine& engine, const Console& console) const;

  std::vector<std::string> paths_;
  ScenarioOverrides overrides_;
};

}  // namespace gcsim
