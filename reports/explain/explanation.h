#pragma once

#include <cstdint>
#include <string>

#include "reports/study_info.h"
#include "reports/tables/csv.h"

namespace gcsim {

// Why something happened in a run: the rule, its operands, and the nearest flag values that would have decided
// otherwise. `run` is a row of runs.csv, and the table holds that run's rows. A number that it lacks is an InputError.
std::string explain_collection(const StudyInfo& study, const CsvRow& run, const CsvTable& collections,
                               std::uint64_t gc);
std::string explain_cycle(const StudyInfo& study, const CsvRow& run, const CsvTable& cycles, std::uint64_t cycle);

// The same for a whole run: what its full collections come from, and what to change.
std::string explain_run(const StudyInfo& study, const CsvRow& run, const CsvTable& collections);

}  // namespace gcsim
