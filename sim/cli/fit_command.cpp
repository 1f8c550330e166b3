#include <memory>
#include <ostream>

#include <fmt/format.h>

#include "reports/study/accuracy.h"
#include "reports/text/readable.h"
#include "reports/text/shell_words.h"
#include "sim/cli/fitted_log.h"
#include "sim/cli/jobs_argument.h"
#include "sim/cli/log_arguments.h"
#include "sim/cli/output_argument.h"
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
  add("mixed collections", readable_number, [](M m) { return m.measures.mixed_collections; });
  add("promoted", readable_size, [](M m) { return m.measures.promoted.count; });
  add("survivors, mean", readable_size, [](M m) { return m.measures.mean_survived().count; });
  add("full collections", readable_number, [](M m) { return m.measures.full_collections; });
  add("alive after one, mean", readable_size, [](M m) { return m.measures.mean_left_after_full().count; });
  add(fmt::format("{} cycles", fit.setup.collector->title), readable_number, [](M m) { return m.measures.cycles; });
  add("evacuation failures", readable_number, [](M m) { return m.measures.evacuation_failures; });
  if (fit.logged.measures.humongous_allocations) {
    add("humongous objects", readable_number, [](M m) { return m.measures.humongous_allocations.value_or(0); });
  }
  add("young pauses", readable_time, [](M m) { return m.measures.in_young_collections.count(); });
  add("mixed pauses", readable_time, [](M m) { return m.measures.in_mixed_collections.count(); });
  add("full pauses", readable_time, [](M m) { return m.measures.in_full_collections.count(); });
  add("elapsed", readable_time, [](M m) { return m.elapsed.count(); });
  return aligned(lines, 1);
}

class FitCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    logs_.declare(arguments);
    output_.declare(arguments, "The scenario to write.");
    jobs_.declare(arguments);
  }

  void run(const Console& console) override {
    output_.require_free();
    Logs logs = logs_.read(console);
    for (const std::string& file : logs.files) refuse_to_replace_input(file, output_.path);
    OutputFile file(output_.path);
    const Fit fit = fit_longest_run(logs_, logs, jobs_.threads(), console);
    file.write(fit.scenario);
    file.complete();

    console.out
        << (fit.is_poor
                ? "The scenario repeats the log poorly, so do not rely on it. The caveats say where.\n\n"
                : "The scenario repeats the log's counts and promoted bytes to a quarter, very small ones apart.\n\n");
    console.out << comparison(fit) << "\nWhat the log could not tell:\n";
    for (const std::string& unknown : fit.unknowns) console.out << wrapped("  * " + unknown, "    ");
    StudyInfo study{.caveats = fit.caveats};
    add_simulated_jvm(study, fit.setup);
    add_cost_source(study, CostSource::fit);
    console.out << '\n' << provenance(study);
    console.out << fmt::format(
        "\nWrote {0}. `gcsim run {1} OPTIONS` tries other options, and `gcsim tune {1}` finds the best.\n",
        output_.path, shell_word(output_.path));
  }

 private:
  LogArguments logs_;
  JobsArgument jobs_;
  OutputArgument output_;
};

}  // namespace

std::unique_ptr<Command> make_fit_command() { return std::make_unique<FitCommand>(); }

}  // namespace gcsim
