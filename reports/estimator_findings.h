#pragma once

// The findings on promotion estimators other than HotSpot's.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "reports/tables/csv.h"

namespace gcsim {

// A paragraph for each collector that ran with several estimators, and one that says which runs are no real JVM's.
std::vector<std::string> estimators_in_runs(const CsvTable& runs);

// What they would have decided on one run's promotions, if open_loop.csv has any.
std::optional<std::string> estimators_on_series(std::uint64_t run, const CsvTable& scores);

}  // namespace gcsim
