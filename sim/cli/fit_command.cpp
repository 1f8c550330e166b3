#include <algorithm>
#include <filesystem>
#include <memory>
#include <ostream>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "reports/study/accuracy.h"
#include "reports/text/readable.h"
#include "reports/text/shell_words.h"
#include "sim/cli/jobs_argument.h"
#include "sim/cli/log_arguments.h"
#include "sim/studies/fit/fit.h"
#include "sim/studies/results/folder_name.h"
#include "sim/system/output_file.h"

namespace gcsim {
namespace {

std::string comparison(const Fit& fit) {
  std::vector<std::vector<std::string>> lines{{"", "log", "scenario", "difference"}};
  const auto add = [&](std::string_view name, std::string (*readable)(double), auto measure) {
    const auto logged = static_cast<double>(measure(fit.logged));
    const auto simulated = static_cast<double>(measure(fit.simulated));
    if (logged == 0 && simulated == 0) return;
    lines.push_back({std::string(name), readable(logged), readable(simulated),
                     logged == 0 ? "" : fmt::format("{:+.1f}%", 100 * (simulated - logged) / logged)});
  };
  using M = const ComparedRun&;
  add("young collections", readable_number, [](M m) { return m.measures.young_collections; });
  add("promoted", readable_size, [](M m) { return m.measures.promoted.count; });
  add("survivors, mean", readable_size, [](M m) { return m.measures.mean_survived().count; });
  add("full collections", readable_number, [](M m) { return m.measures.full_collections; });
  add("alive after one, mean", readable_size, [](M m) { return m.measures.mean_left_after_full().count; });
  add(fmt::format("{} cycles", fit.collector->title), readable_number, [](M m) { return m.measures.cycles; });
  add("young pauses", readable_time, [](M m) { return m.measures.in_young_collections.count(); });
  add("full pauses", readable_time, [](M m) { return m.measures.in_full_collections.count(); });
  add("elapsed", readable_time, [](M m) { return m.elapsed.count(); });
  return aligned(lines, 1);
}

class FitCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    logs_.declare(arguments);
    arguments.option("-o,--output", "FILE", into(output_), "The scenario to write.", Occurs::once);
    arguments.flag("--overwrite", overwrite_, "Replace that file if it is there.");
    jobs_.declare(arguments);
  }

  void run(const Console& console) override {
    std::error_code ignored;
    if (!overwrite_ && std::filesystem::is_regular_file(output_, ignored)) {
      throw InputError(output_ + ": this file is there already; choose another, or give --overwrite");
    }
    Logs logs = logs_.read(console);
    for (const std::string& file : logs.files) refuse_to_replace_input(file, output_);
    const std::string name = slug_of(name_of_logs(logs));
    LoggedRun& run =
        *std::ranges::max_element(logs.runs, {}, [](const LoggedRun& each) { return each.collections.size(); });
    if (logs.runs.size() > 1) {
      logs.caveats.push_back(
          fmt::format("The logs are of {} JVMs, and only the one with most collections is fitted, from {}.",
                      logs.runs.size(), run.file));
    }
    const LoggedSetup jvm = logs_.setup_of(run, console);
    OutputFile file(output_);
    Engine engine(jobs_.threads());
    const Fit fit = fit_scenario(std::move(run), jvm, name, logs.caveats, engine);
    file.write(fit.scenario);
    file.complete();

    console.out << comparison(fit) << "\nWhat the log could not tell:\n";
    for (const std::string& unknown : fit.unknowns) console.out << wrapped("  * " + unknown, "    ");
    StudyInfo study{.caveats = fit.caveats};
    add_simulated_jvm(study, jvm.setup);
    console.out << '\n' << provenance(study);
    console.out << fmt::format(
        "\nWrote {}. `gcsim run {} OPTIONS` tries other options on it, and `compare` other weights.\n", output_,
        shell_word(output_));
  }

 private:
  LogArguments logs_;
  JobsArgument jobs_;
  std::string output_;
  bool overwrite_ = false;
};

}  // namespace

std::unique_ptr<Command> make_fit_command() { return std::make_unique<FitCommand>(); }

}  // namespace gcsim
