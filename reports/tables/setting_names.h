#pragma once

// Settings, named briefly enough for a figure or a table's heading.

#include <span>
#include <string>
#include <string_view>

#include "reports/tables/stored_runs.h"

namespace gcsim {

// "burst.allocate" for "workload.phases.burst.allocate", or more of it if another of the run's axes ends alike.
std::string short_axis_name(const RunRow& run, std::string_view axis);
// The same, for the head of a column: an axis that is a plain word gets a capital.
std::string axis_heading(const RunRow& run, std::string_view axis);
// "SurvivorRatio, burst.allocate"
std::string axis_names(const RunRow& run, std::span<const std::string> axes);

// The run's value on an axis, with a collector spelled as in a sentence.
std::string axis_value(const RunRow& run, std::string_view axis);
// "8, 150m"
std::string axis_values(const RunRow& run, std::span<const std::string> axes);

// "Serial, weight 10". A value that is a word stands for itself.
std::string setting_name(const RunRow& run, std::span<const std::string> axes);

}  // namespace gcsim
