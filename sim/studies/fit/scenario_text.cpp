#include "sim/studies/fit/scenario_text.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "sim/system/json/quantities.h"

namespace gcsim {
namespace {

std::string caveats_member(const std::vector<std::string>& caveats) {
  if (caveats.empty()) return "";
  std::vector<std::string> items(caveats.size());
  // They may quote a file's name or a line of it, which need not be UTF-8.
  std::ranges::transform(caveats, items.begin(), [](const std::string& caveat) {
    return nlohmann::json(caveat).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  });
  return fmt::format("\n  \"caveats\": [\n    {}\n  ],", fmt::join(items, ",\n    "));
}

std::string new_line(std::size_t indent) { return '\n' + std::string(indent, ' '); }

std::string objects_text(const KeptObjects& kept) {
  std::string text = fmt::format(R"({{"share": "{}", )", kept.share.text);
  if (kept.size) text += fmt::format(R"("size": "{}", )", kept.size->text);
  if (kept.batch) return text + fmt::format(R"("structure": "group", "capacity": "{}"}})", kept.batch->text);
  if (!kept.mean_lifetime) return text + R"("lifetime": "forever"})";
  if (kept.lifetime_is_fixed) return text + fmt::format(R"("lifetime": "{}"}})", kept.mean_lifetime->text);
  return text + fmt::format(R"("lifetime": {{"mean": "{}"}}}})", kept.mean_lifetime->text);
}

// `indent` is that of the lines inside the phase.
std::string phase_text(const FittedPhase& phase, Bytes garbage_size, std::size_t indent) {
  std::string text = phase.name.empty() ? "{" : fmt::format(R"({{"name": "{}", )", phase.name);
  if (phase.repeat) text += fmt::format(R"("repeat": {}, )", *phase.repeat);
  if (phase.gc)
    text += phase.gc == GcRequest::system ? R"("gc": true, )" : fmt::format(R"("gc": "{}", )", name_of(*phase.gc));
  std::vector<std::string> items;
  for (const FittedPhase& part : phase.phases) {
    items.push_back(part.phases.empty() ? new_line(indent) + phase_text(part, garbage_size, indent + 2)
                                        : phase_text(part, garbage_size, indent));
  }
  if (!items.empty()) return text + fmt::format(R"("phases": [{}]}})", fmt::join(items, ","));

  for (const KeptObjects& kept : phase.kept) items.push_back(new_line(indent) + objects_text(kept));
  items.push_back(new_line(indent) + fmt::format(R"({{"size": "{}"}})", spell(garbage_size)));
  return text + fmt::format(R"("allocate": "{}", "duration": "{}", "objects": [{}]}})", phase.allocate.text,
                            phase.duration.text, fmt::join(items, ","));
}

}  // namespace

std::string workload_text(const FittedWorkload& workload) {
  std::vector<std::string> phases;
  phases.reserve(workload.phases.size());
  for (const FittedPhase& phase : workload.phases) phases.push_back(phase_text(phase, workload.garbage_size, 8));
  return fmt::format(R"({{
    "size": "{}",
    "phases": [
      {}
    ]
  }})",
                     spell(workload.kept_size), fmt::join(phases, ",\n      "));
}

std::string scenario_text(const FittedProgram& program) {
  const JvmSetup& setup = program.jvm.setup;
  return fmt::format(R"({{
  "name": "{}",
  "description": "Fitted to a GC log. Lifetimes are in bytes allocated, and each object stands for several of the real size.",{}
  "jdk": {},
  "machine": {{"processors": {}, "memory": "{}"}},
  "flags": ["{}"],
  "workload": {},
  "costs": {}
}}
)",
                     program.name, caveats_member(program.caveats), setup.jdk.version, setup.machine.processors,
                     spell(setup.machine.memory), fmt::join(program.jvm.options, R"(", ")"),
                     workload_text(workload_of(program)), to_json(program.corrected_costs(), "  "));
}

}  // namespace gcsim
