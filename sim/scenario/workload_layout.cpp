#include "sim/scenario/workload_layout.h"

#include "model/base/input_error.h"
#include "sim/recorder/trace_limits.h"

namespace gcsim {

void reconcile_layout(const Scenario& scenario, ResolvedJvm& jvm) {
  const std::optional<TraceInfo>& head = scenario.workload.head;
  if (!head || jvm.setup.layout == ObjectLayout{}) return;
  if (head->guessed_shapes) jvm.caveats.emplace_back(kGuessedShapesCaveat);
  if (head->version == TraceVersion::shapes) return;

  const std::string problem = sizes_do_not_hold(scenario.workload.trace, jvm.setup.layout);
  if (!scenario.allow_unmodelled) {
    throw InputError(problem +
                     ". Record the program again, change the options, or give --allow-unmodelled to simulate them "
                     "with a caveat");
  }
  jvm.caveats.push_back(problem + ", so a real JVM would have other counts and sizes.");
  jvm.setup.layout = {};
}

}  // namespace gcsim
