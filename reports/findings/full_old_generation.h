#pragma once

#include <optional>
#include <string>

#include "reports/tables/stored_runs.h"

namespace gcsim {

// "full, with 3 KB of 80 MB free". None if more than next to nothing is free, or that is not known.
std::optional<std::string> describe_if_full(const RunRow& run, Column<FinishedRun, Bytes> free_column);

}  // namespace gcsim
