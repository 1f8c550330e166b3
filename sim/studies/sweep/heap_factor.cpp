#include "sim/studies/sweep/heap_factor.h"

#include <map>
#include <utility>

#include <fmt/format.h>

#include "reports/study/accuracy.h"
#include "reports/study/layout_name.h"
#include "sim/scenario/jvm_options.h"
#include "sim/scenario/known_options.h"
#include "sim/studies/minheap/minimum_heap.h"
#include "sim/system/json/quantities.h"

namespace gcsim {

void size_heaps(Plan& plan, Engine& engine) {
  std::map<std::string, Bytes> minimum_of_workload;
  for (Setting& setting : plan.settings) {
    if (!setting.awaits_minimum_heap()) continue;
    Bytes& minimum = minimum_of_workload[setting.scenario->workload.identity()];
    if (minimum == Bytes{}) {
      Scenario yardstick = plan.scenario;  // The same JVM for every setting, so that equal factors mean equal heaps.
      yardstick.workload = setting.scenario->workload;
      yardstick.flags = options_known_to(yardstick.jdk(), yardstick.flags);  // Others may be for a compared JDK.
      minimum = HeapSearch(std::move(yardstick), engine).smallest_that_completes().heap;
    }
    Request request = *std::exchange(setting.unsized_request, nullptr);
    apply_heap_factor(request, *setting.scenario, minimum);
    ConfiguredJvm jvm = configure(*setting.scenario, request);
    // The study's layouts were named before the search.
    if (jvm.config.layout != setting.config->layout) {
      jvm.caveats.push_back(fmt::format("Where `heap_factor` gives a heap of {}, the object layout is another: {}.",
                                        spell(jvm.config.flags.max_heap_size), name_of(jvm.config.layout)));
    }
    setting.config = std::make_shared<const JvmConfig>(std::move(jvm.config));
    add_caveats(plan.manifest.study, jvm.caveats);
  }
  for (const Setting& setting : plan.settings) {
    add_caveats(plan.manifest.study, plan.traces.before_runs(setting, /*heap_is_sized=*/true));
  }
}

}  // namespace gcsim
