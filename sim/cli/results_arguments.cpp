#include "sim/cli/results_arguments.h"

#include <ostream>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "reports/text/shell_words.h"
#include "sim/studies/results/contents.h"
#include "sim/studies/results/report.h"
#include "sim/studies/tune/tuning_folder.h"

namespace gcsim {

void reject_other_than_results(const std::string& path) {
  if (holds_search(path)) {
    const std::filesystem::path scenario = std::filesystem::path(path) / kBothSettingsFile;
    if (!exists(scenario)) throw InputError(path + ": this search of `gcsim tune` is not finished; repeat its command");
    throw InputError(
        fmt::format("{}: this is a search of `gcsim tune`, which keeps no collections; run `gcsim run {} -o both` "
                    "first, and give the folder `both`",
                    path, shell_word(scenario.string())));
  }
  std::error_code error;
  if (std::filesystem::exists(path, error) && !exists(manifest_in(path), error) && !error) {
    throw InputError(fmt::format("{}: expected a results folder; `gcsim log {} -o DIR` makes one of a GC log", path,
                                 shell_word(path)));
  }
}

bool is_own_folder(const std::filesystem::path& path) {
  std::error_code ignored;
  return holds_search(path) || (exists(manifest_in(path), ignored) && read_manifest(path));
}

void ResultsArguments::declare(Arguments& arguments) {
  arguments.option("-o,--output", "DIR", into(destination.folder),
                   "The results folder. The default is results/NAME-HASH.");
  arguments.flag("--overwrite", destination.overwrite, "Replace gcsim's own files in that folder, even edited ones.");
  arguments.flag("--no-report", no_report, "Write the tables alone: no figures and no page.");
}

void present_results(const FinishedResults& results, bool with_report, const Console& console,
                     const std::vector<std::uint64_t>& shown_runs) {
  const std::filesystem::path& folder = results.folder();
  const StoredRuns runs(folder);
  console.out << StudyContents(results.manifest().study, runs.rows(), folder).at_a_glance();
  point_to_results(results, with_report, console, shown_runs);
}

void point_to_results(const FinishedResults& results, bool with_report, const Console& console,
                      const std::vector<std::uint64_t>& shown_runs) {
  const std::filesystem::path& folder = results.folder();
  console.out << "\nResults are in " << folder.string() << '\n' << std::flush;
  if (!with_report) return;
  console.warn(results.replace_report(shown_runs));
  console.out << "The report is " << (folder / kPageFile).string() << '\n' << std::flush;
}

}  // namespace gcsim
