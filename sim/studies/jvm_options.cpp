#include "sim/studies/jvm_options.h"

#include <algorithm>
#include <array>

#include "model/flags/options.h"
#include "model/flags/resolve.h"
#include "sim/scenario/quantities.h"

namespace gcsim {
namespace {

// The first three are in the order of CollectorKind.
constexpr std::array kCollectorFlags{&Flags::use_serial_gc, &Flags::use_parallel_gc, &Flags::use_conc_mark_sweep_gc,
                                     &Flags::use_parallel_old_gc, &Flags::use_par_new_gc};

}  // namespace

void choose_collector(std::vector<std::string>& options, CollectorKind collector, const Scenario& scenario) {
  const auto chooses = [&](const std::string& option) {
    const Request request = parse_options({&option, 1}, scenario.jdk());
    return std::ranges::any_of(kCollectorFlags, [&](bool Flags::*flag) { return request.gives(flag); });
  };
  std::vector<std::string> choices;
  std::ranges::copy_if(options, std::back_inserter(choices), chooses);
  if (resolve_jvm(choices, scenario.jdk(), scenario.machine).setup.collector == collector) return;
  std::erase_if(options, chooses);
  options.push_back(flag_of(kCollectorFlags[static_cast<std::size_t>(collector)]).option("true"));
}

void fix_heap_size(std::vector<std::string>& options, Bytes size) {
  options.insert(options.end(), {"-Xms" + spell(size), "-Xmx" + spell(size)});
}

std::vector<std::string> options_of(const Scenario& scenario) {
  std::vector<std::string> options = scenario.flags;
  if (scenario.collector) choose_collector(options, *scenario.collector, scenario);
  return options;
}

JvmConfig configure(const Scenario& scenario, const std::vector<std::string>& options,
                    std::vector<std::string>& warnings) {
  const ResolvedJvm jvm = resolve_jvm(options, scenario.jdk(), scenario.machine);
  warnings.insert(warnings.end(), jvm.warnings.begin(), jvm.warnings.end());
  return {jvm.setup, scenario.costs, scenario.tlab_refill, scenario.measure_dead_promotions};
}

}  // namespace gcsim
