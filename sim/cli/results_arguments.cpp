#include "sim/cli/results_arguments.h"

#include <ostream>

#include "sim/studies/results/contents.h"
#include "sim/studies/results/report.h"

namespace gcsim {

void ResultsArguments::declare(Arguments& arguments) {
  arguments.option("-o,--output", "DIR", into(destination.folder),
                   "The results folder. The default is results/NAME-HASH.");
  arguments.flag("--overwrite", destination.overwrite, "Replace gcsim's own files in that folder, even edited ones.");
  arguments.flag("--no-report", no_report, "Write the tables alone: no figures and no page.");
}

void present_results(const FinishedResults& results, bool with_report, const Console& console,
                     const std::vector<std::uint64_t>& shown_runs) {
  const std::filesystem::path& folder = results.folder();
  const Manifest& manifest = results.manifest();
  const StoredRuns runs(folder);
  console.out << StudyContents(manifest.study, runs.rows(), folder).at_a_glance();
  console.out << "\nResults are in " << folder.string() << '\n' << std::flush;
  if (!with_report) return;
  console.warn(results.replace_report(shown_runs));
  console.out << "The report is " << (folder / kPageFile).string() << '\n' << std::flush;
}

}  // namespace gcsim
