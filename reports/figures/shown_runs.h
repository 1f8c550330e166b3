#pragma once

// Which runs the figures show one by one.

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "reports/tables/settings.h"

namespace gcsim {

// Of the first setting, those that paused least and most, and one that locked in; then of others, evenly spread.
// There is at least one setting.
std::vector<RunRow> runs_to_show(std::span<const SettingRuns> settings);

// A number that is no run's is an InputError.
std::vector<RunRow> asked_runs(RunRows runs, std::span<const std::uint64_t> asked);

// Says which of the study's runs these are, unless it has only one.
std::string note_on_runs(RunRows runs, RunRows all, std::span<const std::string> common_axes);

}  // namespace gcsim
