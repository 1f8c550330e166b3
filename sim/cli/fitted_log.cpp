#include "sim/cli/fitted_log.h"

#include <utility>

#include "sim/cli/progress_line.h"
#include "sim/studies/results/folder_name.h"

namespace gcsim {

Fit fit_longest_run(LogArguments& arguments, Logs& logs, unsigned threads, const Console& console) {
  const std::string name = slug_of(name_of_logs(logs));
  LoggedRun& run = longest_run(logs);
  const LoggedSetup jvm = arguments.setup_of(run, console);
  ProgressLine progress(console, std::nullopt);
  Engine engine(threads);
  engine.report_to([&](double runs_done) { progress.update(runs_done); });
  return fit_scenario(std::move(run), jvm, name, logs.caveats, engine);
}

}  // namespace gcsim
