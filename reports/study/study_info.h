#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "reports/study/cost_source.h"

namespace gcsim {

// The command that made a results folder.
enum class StudyKind : std::uint8_t { run, compare, log };

constexpr std::string_view name_of(StudyKind kind) {
  return kind == StudyKind::run ? "run" : kind == StudyKind::compare ? "compare" : "log";
}

// What reports need to know of a study, beyond its tables. The name and the description are users' text.
struct StudyInfo {
  StudyKind kind = StudyKind::run;
  std::string name;
  std::string description;
  std::vector<std::string> axes;         // Columns of runs.csv, the slowest to change first.
  std::vector<unsigned> weights;         // Of the open loop. Without any there is none.
  std::vector<unsigned> jdks;            // Simulated, or known to have written the logs. In order.
  std::vector<std::string> jdk_ranges;   // Such as "9 to 13", for logs that do not name their JDK.
  std::vector<std::string> releases;     // The update that each of `jdks` was simulated as. Release 0.1.0 kept none.
  std::vector<std::string> layouts;      // The names of the simulated object layouts.
  std::vector<CostSource> cost_sources;  // Of the simulations, in order.
  std::vector<std::string> notes;        // On what was asked for and left out. Unlike a caveat, one casts no doubt.
  std::vector<std::string> caveats;      // Whatever makes the results less than they seem, in alphabetical order.
  std::vector<std::string> causes_of_variation;  // Why a real JVM would not repeat some of the runs.
  std::vector<std::string> estimators;  // Other than HotSpot's, of its runs or its open loop, as tables spell them.
  bool keeps_averages = true;           // Otherwise the open loop writes only its scores.
  bool keeps_suite = true;              // Release 0.1.0 wrote no suite.csv.
};

}  // namespace gcsim
