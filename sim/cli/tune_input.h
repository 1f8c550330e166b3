#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/cli/scenario_arguments.h"
#include "sim/studies/tune/confirmation.h"

namespace gcsim {

// What `tune` takes: a scenario, a trace or a GC log, with overrides.
class TuneInput {
 public:
  void declare(Arguments& arguments);
  // Its options come before the typed ones, and its JDK is the one that a recording is simulated on.
  void take_from(const RealProgram& program);

  // A log is fitted, as `fit` does it. The scenario has no sweep.
  [[nodiscard]] ScenarioFile load(unsigned threads, const Console& console) const;

 private:
  [[nodiscard]] ScenarioFile read(unsigned threads, const Console& console) const;

  std::vector<std::string> paths_;
  ScenarioOverrides overrides_;
  std::optional<unsigned> real_jdk_;
};

}  // namespace gcsim
