#include "sim/scenario/jvm_options.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/config/options.h"
#include "model/config/resolve.h"
#include "model/jvm/hotspot_collectors.h"
#include "sim/system/json/quantities.h"

namespace gcsim {
namespace {

struct Choice {
  bool Flags::*flag;
  CollectorKind collector;
};

// Each collector's own flag comes before those that pair it.
constexpr std::array kChoices{Choice{&Flags::use_serial_gc, kSerial}, Choice{&Flags::use_parallel_gc, kParallel},
                              Choice{&Flags::use_parallel_old_gc, kParallel},
                              Choice{&Flags::use_conc_mark_sweep_gc, kCms}, Choice{&Flags::use_par_new_gc, kCms}};

}  // namespace

std::vector<CollectorKind> collectors_asked_for(std::span<const std::string> options, const Jdk& jdk) {
  const Flags flags = parse_options(options, jdk).flags;
  std::vector<CollectorKind> asked;
  for (const auto& [flag, collector] : kChoices) {
    // Without CMS, ParNew works over Serial's old generation.
    const bool is_lone_par_new = flag == &Flags::use_par_new_gc && !flags.use_conc_mark_sweep_gc;
    const CollectorKind kind = is_lone_par_new ? kSerial : collector;
    if (flags.*flag && std::ranges::count(asked, kind) == 0) asked.push_back(kind);
  }
  return asked;
}

void choose_collector(std::vector<std::string>& options, CollectorKind collector, const Scenario& scenario) {
  if (collectors_asked_for(options, scenario.jdk()) == std::vector{collector}) return;
  std::erase_if(options, [&](const std::string& option) {
    const Flags flags = parse_options({&option, 1}, scenario.jdk()).flags;
    return std::ranges::any_of(kChoices,
                               [&](const Choice& each) { return flags.*each.flag && each.collector != collector; });
  });
  options.push_back(flag_of(std::ranges::find(kChoices, collector, &Choice::collector)->flag).option("true"));
}

void fix_heap_size(std::vector<std::string>& options, Bytes size) {
  options.insert(options.end(), {"-Xms" + spell(size), "-Xmx" + spell(size)});
}

std::vector<std::string> options_of(const Scenario& scenario) {
  std::vector<std::string> options = scenario.flags;
  if (scenario.collector) choose_collector(options, *scenario.collector, scenario);
  return options;
}

ConfiguredJvm configure(const Scenario& scenario, const std::vector<std::string>& options) {
  const ResolvedJvm jvm = resolve_jvm(options, scenario.jdk(), scenario.machine);
  if (!jvm.changing_counts.empty() && !scenario.allow_unmodelled) {
    throw InputError(fmt::format("{} Change the options, or give --allow-unmodelled to simulate them with a caveat",
                                 fmt::join(jvm.changing_counts, " ")));
  }
  scenario.check_costs(jvm.setup.flags.max_heap_size);
  return {
      {jvm.setup, scenario.costs, scenario.tlab_refill, scenario.measure_dead_promotions}, jvm.warnings, jvm.caveats};
}

}  // namespace gcsim
