#include <memory>
#include <ostream>

#include <fmt/format.h>

#include "reports/study/accuracy.h"
#include "reports/text/readable.h"
#include "sim/cli/jobs_argument.h"
#include "sim/cli/progress_line.h"
#include "sim/cli/tune_input.h"
#include "sim/studies/tune/answer_json.h"
#include "sim/studies/tune/answer_text.h"
#include "sim/studies/tune/flag_space.h"
#include "sim/studies/tune/tuning_folder.h"
#include "sim/system/json/quantities.h"

namespace gcsim {
namespace {

// Refuses a task that cannot be done, before anything is written.
OptionList checked_options(const ScenarioFile& file, const TuningTask& task, Engine& engine, const Console& console) {
  const Scenario scenario = file.read();
  scenario.workload.require_readable(/*more_than_once=*/true);
  OptionList given;
  ConfiguredJvm jvm;
  try {
    jvm = configure(scenario, request_of(scenario));
    given = given_options(scenario, engine);
  } catch (const InputError&) {
    rethrow_as_error_in_flags(file.source());
  }
  console.warn(jvm.warnings);
  if (!task.goal.names_heap() && !parse_options(given, scenario.jdk()).gives(&Flags::max_heap_size)) {
    console.warn(fmt::format("no -Xmx is given, so the heap is {}, as on a machine with {} of memory",
                             spell(jvm.config.geometry.max_heap()), spell(scenario.machine.memory)));
  }
  return given;
}

class TuneCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    input_.declare(arguments);
    arguments.option(
        "--minimize", "COLUMN", [this](const std::string& name) { task_.goal.minimized = column_to_minimize(name); },
        fmt::format("A measure, such as {}. The default is the first.", kUsualGoals));
    arguments.option(
        "--require", "CONDITION",
        [this](const std::string& text) { task_.goal.requirements.push_back(Requirement::parse(text)); },
        "Such as 'pause_max_ns<=20ms' or 'throughput_percent>=99'.", Occurs::any_number);
    arguments.option(
        "--headroom", "FACTOR",
        [this](const std::string& text) { task_.goal.headroom = parse_real_number(text, 1, 10); },
        fmt::format("Meet those even if real pauses are so many times as long. The default is {}.", kDefaultHeadroom));
    arguments.option(
        "--vary", "NAMES",
        [this](const std::string& list) {
          for (const std::string& name : split_at_commas(list)) task_.varied.push_back(Freedom::checked_name(name));
        },
        "`heap` and `collector` let those change too. Flags, such as Xmn,SurvivorRatio, replace the usual ones.",
        Occurs::any_number);
    arguments.option(
        "--budget", "RUNS", whole_number_into(task_.budget, 1, kLargestBudget),
        fmt::format("The most simulations. The default is {}, and {} more for the heap and each further collector.",
                    kRunsForOneCollector, kRunsForEachFurther));
    arguments.flag("--confirm", confirms_, "Run the command after `--` under the given and the tuned flags.");
    arguments.words_after_dashes("COMMAND", command_, "With --confirm: `java` and its arguments.", Occurs::any_number);
    arguments.option("-o,--output", "DIR", into(folder_), "The results folder. The default is results/NAME-HASH.");
    arguments.flag("--overwrite", overwrite_, "Start anew, and replace an earlier search in that folder.");
    arguments.flag("--no-report", no_report_, "Draw no figure.");
    arguments.flag("--json", json_, "Print the answer as JSON.");
    jobs_.declare(arguments);
  }

  void run(const Console& console) override {
    if (confirms_ == command_.empty()) throw InputError("expected `--confirm -- java ARGS`, with both parts");
    const std::optional<RealProgram> program = confirms_ ? std::optional(RealProgram(command_)) : std::nullopt;
    if (program) input_.take_from(*program);
    Engine engine(jobs_.threads());
    const ScenarioFile file = input_.load(jobs_.threads(), console);
    const OptionList given = checked_options(file, task_, engine, console);
    TriedRuns runs(file.read(), engine);
    const std::uint64_t budget = budget_of(task_, runs, given);

    TuningFolder folder(folder_, overwrite_, file, task_, console.command());
    if (folder.runs_done() > 0) {
      console.err << fmt::format("Resuming: {} done already.\n", counted(folder.runs_done(), "run"));
    }
    std::optional<ProgressLine> progress(std::in_place, console, budget);
    runs.report_to(&folder, [&](double runs_done) { progress->update(runs_done); });
    const Tuning tuning = tune(task_, runs, given);
    progress.reset();

    folder.write_answer(tuning, runs, answer_json(tuning, {}));
    if (!json_) console.out << answer_text(tuning) << '\n' << provenance(tuning.study) << std::flush;
    std::optional<Confirmation> confirmation;
    if (program) {
      console.err << "Running the program on the real JVM.\n" << std::flush;
      confirmation = confirm(*program, tuning, runs.scenario().jdk());
      status_ = confirmation->answer.value_or(confirmation->given).run ? 0 : 1;
      folder.write_answer(tuning, runs, answer_json(tuning, confirmation));
      if (!json_) console.out << '\n' << confirmation_text(tuning, *confirmation);
    }
    const std::optional<std::string> undrawn = no_report_ ? std::nullopt : folder.draw(tuning);
    if (undrawn) console.warn(*undrawn);
    if (json_) {
      console.out << answer_json(tuning, confirmation);
      return console.caveats(tuning.study.caveats);
    }
    if (!program && tuning.changes_flags())
      console.out << "\nThis is a prediction. To check it on the real JVM, add `--confirm -- java ARGS`.\n";
    console.out << "\nResults are in " << folder.path().string() << '\n';
    if (!no_report_ && !undrawn) console.out << "The figure is " << folder.figure().string() << '\n';
  }

  [[nodiscard]] int exit_status() const override { return status_; }

 private:
  static constexpr std::uint64_t kLargestBudget = 10'000;

  TuneInput input_;
  TuningTask task_;
  JobsArgument jobs_;
  std::optional<std::string> folder_;
  std::vector<std::string> command_;
  bool confirms_ = false;
  bool overwrite_ = false;
  bool no_report_ = false;
  bool json_ = false;
  int status_ = 0;
};

}  // namespace

std::unique_ptr<Command> make_tune_command() { return std::make_unique<TuneCommand>(); }

}  // namespace gcsim
