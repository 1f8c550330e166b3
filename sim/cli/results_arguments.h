#pragma once

#include "sim/cli/command.h"
#include "sim/studies/results/results_folder.h"

namespace gcsim {

// Where results go and whether they get a report, for every command that makes a results folder.
struct ResultsArguments {
  void declare(Arguments& arguments);

  Destination destination;
  bool no_report = false;
};

// Throws an InputError that says what to run first, if this is a log, or the folder of a search.
void reject_other_than_results(const std::string& path);
// Whether gcsim wrote this folder, for a study or a search.
bool is_own_folder(const std::filesystem::path& path);

// The largest humongous object of each run of a log, for which no table has a column, is in its manifest's `scenario`.
inline constexpr const char* kHumongousSizesKey = "largest_humongous_bytes_of_runs";

// Prints the table, the findings, the JDK and the caveats, and draws the report.
void present_results(const FinishedResults& results, bool with_report, const Console& console,
                     const std::vector<std::uint64_t>& shown_runs = {});
// Only draws the report, and says where everything is.
void point_to_results(const FinishedResults& results, bool with_report, const Console& console,
                      const std::vector<std::uint64_t>& shown_runs = {});

}  // namespace gcsim
