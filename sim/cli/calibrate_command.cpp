#include <memory>
#include <optional>
#include <ostream>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "reports/study/accuracy.h"
#include "reports/text/readable.h"
#include "reports/text/shell_words.h"
#include "sim/cli/log_arguments.h"
#include "sim/cli/output_argument.h"
#include "sim/cli/scenario_arguments.h"
#include "sim/studies/calibrate/on_log.h"
#include "sim/studies/calibrate/on_machine.h"
#include "sim/system/output_file.h"

namespace gcsim {
namespace {

std::string table_of(const LogCalibration& result) {
  std::vector<std::vector<std::string>> lines{{"", "log", "before", "calibrated"}};
  const auto add = [&](std::string_view name, std::string (*readable)(double), auto measure) {
    std::vector<std::string>& line = lines.emplace_back(1, std::string(name));
    for (const RunMeasures* run : {&result.logged, &result.before, &result.calibrated}) {
      line.push_back(readable(static_cast<double>(measure(*run))));
    }
  };
  using M = const RunMeasures&;
  add("young collections", readable_number, [](M m) { return m.young_collections; });
  if (result.logged.has_regions) add("mixed collections", readable_number, [](M m) { return m.mixed_collections; });
  add("full collections", readable_number, [](M m) { return m.full_collections; });
  add("young pauses", readable_time, [](M m) { return m.in_young_collections.count(); });
  if (result.logged.has_regions) add("mixed pauses", readable_time, [](M m) { return m.in_mixed_collections.count(); });
  add("full pauses", readable_time, [](M m) { return m.in_full_collections.count(); });
  add("longest pause", readable_time, [](M m) { return m.longest_pause.value_or(Duration{}).count(); });
  return aligned(lines, 1);
}

class CalibrateCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.operand("TRACE", into(program_), "A recording, or a scenario, of the program that wrote the log.",
                      Occurs::at_most_once);
    logs_.declare(arguments, "--log");
    arguments.option("--java", "FILE", into(java_),
                     "Without a log: the JVM to time a small program on. The default is the `java` on the PATH.");
    output_.declare(arguments, "The costs to write, for a scenario's key `costs`.");
  }

  void run(const Console& console) override {
    if (program_.has_value() != logs_.has_files())
      throw InputError("a trace and --log go together: give both or neither");
    if (program_ && java_) throw InputError("--java is for calibrating without a log: give one or the other");
    if (!program_ && logs_.has_options())
      throw InputError("JVM options are for those of a log: give a trace and --log");
    output_.require_free();
    OutputFile file(output_.path);
    StudyInfo study;
    const CostChoice costs = program_ ? on_log(console, study) : on_machine(console);
    file.write(to_json(costs) + '\n');
    file.complete();
    add_cost_source(study, costs.source());
    console.out << '\n'
                << (program_ ? provenance(study) : wrapped(origin_of_times(study)))
                << fmt::format("\nWrote {}. `--set {}` makes a simulation use it.\n", output_.path,
                               shell_word("costs=" + output_.path));
  }

 private:
  [[nodiscard]] CostChoice on_machine(const Console& console) const {
    const MachineCalibration result = calibrate_on_machine(java_.value_or("java"));
    console.out << wrapped(fmt::format(
        "Here JDK {} takes {} times as long as the default costs expect over a young collection, and {} times over a "
        "full one.",
        result.jdk, result.costs.factors.copying, result.costs.factors.compacting));
    console.caveats(result.caveats);
    return result.costs;
  }

  CostChoice on_log(const Console& console, StudyInfo& study) {
    const Scenario program = scenario_or_trace(*program_).read();
    Logs logs = logs_.read(console);
    refuse_to_replace_input(*program_, output_.path);
    refuse_to_replace_input(program.workload.trace, output_.path);
    for (const std::string& file : logs.files) refuse_to_replace_input(file, output_.path);
    const LoggedRun& run = longest_run(logs);
    const LoggedSetup jvm = logs_.setup_of(run, console);
    Engine engine(host_processors());
    const LogCalibration result = calibrate_on_log(program, run, jvm, engine);
    console.out << table_of(result);
    add_simulated_jvm(study, result.jvm);
    add_caveats(study, logs.caveats);
    add_caveats(study, jvm.caveats);
    add_caveats(study, result.caveats);
    return result.costs;
  }

  std::optional<std::string> program_;
  std::optional<std::string> java_;
  LogArguments logs_;
  OutputArgument output_;
};

}  // namespace

std::unique_ptr<Command> make_calibrate_command() { return std::make_unique<CalibrateCommand>(); }

}  // namespace gcsim
