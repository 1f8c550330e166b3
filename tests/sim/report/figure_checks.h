#pragma once

// Works out again, from the tables' cells, what each figure must show, and fails the test if it shows anything else.
// A setting is found by the words that the figure has for it, so a study's axes must have no value in common. Series
// must be too short to be thinned.

#include <filesystem>
#include <vector>

#include "reports/figures/figure.h"
#include "reports/study/study_info.h"
#include "tests/support/csv_table.h"

namespace gcsim {

struct StudyTablesOnDisk {
  std::filesystem::path folder;
  StudyInfo study;
  CsvTable runs{folder / "runs.csv"};
};

void check_against_tables(const Figure& figure, const StudyTablesOnDisk& tables);

}  // namespace gcsim
