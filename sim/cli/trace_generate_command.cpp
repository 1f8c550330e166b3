#include <memory>

#include <fmt/format.h>

#include "sim/cli/command.h"
#include "sim/cli/scenario_arguments.h"
#include "sim/cli/trace_output.h"

namespace gcsim {
namespace {

// A trace holds one program, where a sweep may describe many.
void warn_of_swept_workload(const Scenario& scenario, const Console& console) {
  for (const Axis& axis : scenario.sweep) {
    for (const std::string& name : axis.names) {
      if (axis.points.size() == 1 || !(name.starts_with("workload") || name == "seed")) continue;
      console.warn(fmt::format("the sweep over {} is left out; --set {}=VALUE chooses a point of it", name, name));
    }
  }
}

class TraceGenerateCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    scenario_.declare(arguments);
    output_.declare(arguments);
  }

  void run(const Console& console) override {
    const Scenario scenario = scenario_.load(console).read();
    warn_of_swept_workload(scenario, console);
    output_.write(*scenario.workload.open(scenario.seed), scenario.workload.trace, console);
  }

 private:
  ScenarioArguments scenario_;
  TraceOutput output_;
};

}  // namespace

std::unique_ptr<Command> make_trace_generate_command() { return std::make_unique<TraceGenerateCommand>(); }

}  // namespace gcsim
