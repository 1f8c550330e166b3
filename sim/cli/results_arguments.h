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

// Prints the table, the findings, the JDK and the caveats, and draws the report.
void present_results(const FinishedResults& results, bool with_report, const Console& console,
                     const std::vector<std::uint64_t>& shown_runs = {});

}  // namespace gcsim
