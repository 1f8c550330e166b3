#include <ostream>

#include <fmt/core.h>

#include "sim/cli/command.h"
#include "sim/cli/scenario_arguments.h"
#include "sim/files/output_file.h"
#include "sim/traces/trace_writer.h"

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
    arguments.operand("OUT", into(output_),
                      "Ends in .gctrace (text) or .gctb (binary); add .gz, .zst or .xz to compress.");
  }

  void run(const Console& console) override {
    const Scenario scenario = scenario_.load(console).read();
    warn_of_swept_workload(scenario, console);
    refuse_to_replace_input(scenario.workload.trace, output_);
    const std::unique_ptr<EventSource> source = scenario.workload.open(scenario.seed);
    const std::uint64_t events = write_trace(*source, output_);
    console.warn(source->warnings());
    console.out << fmt::format("Wrote {} events to {}\n", events, output_);
  }

 private:
  ScenarioArguments scenario_;
  std::string output_;
};

}  // namespace

std::unique_ptr<Command> make_trace_generate_command() { return std::make_unique<TraceGenerateCommand>(); }

}  // namespace gcsim
