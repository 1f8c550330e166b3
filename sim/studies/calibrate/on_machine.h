#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/scenario/cost_choice.h"

namespace gcsim {

struct MachineCalibration {
  CostChoice costs;
  unsigned jdk = 0;
  std::vector<std::string> caveats;
};

// Times a small program on that JVM, and holds it against the machine that the default costs are from. It needs the
// `javac` beside `java`. Throws InputError if either cannot be run.
MachineCalibration calibrate_on_machine(const std::filesystem::path& java);

}  // namespace gcsim
