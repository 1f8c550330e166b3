#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "model/config/options.h"
#include "model/runtime/jvm_config.h"
#include "sim/scenario/scenario_file.h"
#include "sim/studies/sweep/design.h"
#include "sim/studies/sweep/grid.h"

namespace gcsim {

// One point of a sweep.
struct Setting {
  [[nodiscard]] bool awaits_minimum_heap() const { return unsized_request != nullptr; }

  std::shared_ptr<const Scenario> scenario;  // With the values of the axes that are paths.
  std::shared_ptr<const JvmConfig> config;
  std::vector<std::string> axis_values;
  std::vector<std::string> axis_options;  // Those that the other axes add to its flags.
  std::size_t baseline = 0;
  // Kept while the setting asks for a multiple of a minimum heap that has yet to be found.
  std::shared_ptr<const Request> unsized_request;
};

// Sets -Xms and -Xmx to the scenario's multiple of this minimum heap.
void apply_heap_factor(Request& request, const Scenario& scenario, Bytes minimum);

struct SweptSettings {
  std::vector<Setting> settings;
  std::vector<std::string> warnings;
};

// The JVM and the workload at each point of the grid that the design keeps. A setting whose baseline is left out is its
// own. Their caveats and JDKs are added to `study`.
SweptSettings make_settings(const ScenarioFile& file, const Grid& grid, const StudyDesign& design, StudyInfo& study);

}  // namespace gcsim
