#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "reports/study/study_info.h"
#include "reports/tables/csv.h"

namespace gcsim {

// A few runs that a figure shows one above the other.
struct RunGroup {
  std::vector<CsvRow> runs;
  std::vector<std::string> axes;         // Those that a panel's title names.
  std::vector<std::string> common_axes;  // Those that the note names.
};

// Says which of the study's runs these are, unless it has only one.
std::string note_on_runs(std::span<const CsvRow> runs, std::span<const std::string> common_axes);

// A group for each collector of a comparison, and otherwise one. `asked` overrides the choice; a number in it that is
// no run's is an InputError.
std::vector<RunGroup> choose_runs(const StudyInfo& study, const CsvTable& runs, std::span<const std::uint64_t> asked);

}  // namespace gcsim
