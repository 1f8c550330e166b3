#pragma once

// A comparison, as cases: each has the settings that differ in their weight alone.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reports/suite/suite.h"
#include "reports/tables/settings.h"

namespace gcsim {

// The axis that `compare` adds, beside `collector`.
inline constexpr std::string_view kWeightAxis = "weight";
// Its value for each collector's own default.
inline constexpr std::string_view kDefaultWeightLabel = "default";

using WeightCase = std::vector<SettingRuns>;

// The flag that a comparison's weight sets under this collector. Null if it has none.
const FlagSpec* weight_flag_of(CollectorKind collector);
unsigned default_weight(CollectorKind collector);

// Of a comparison's run.
unsigned compared_weight(const RunRow& run);

// A sentence on which flag a comparison's weight is under each collector of these runs, and its default.
std::string meaning_of_weight(RunRows runs);
// A comparison of several workloads holds each weight against its collector's default.
std::optional<AxisDefault> default_of_weights(const StudyInfo& study);

// The runs of the collectors that keep a promotion average.
std::vector<RunRow> runs_with_average(RunRows runs);

// Whether the axis is a comparison's weight, or some collector's flag for it.
bool is_weight_axis(std::string_view axis);

// The axes other than `collector`, `jdk` and `weight`.
std::vector<std::string> context_axes(const StudyInfo& study);

// One for each collector on each JDK. If the scenario sweeps more, they are those at the values where the weight
// changes the number of full collections most.
std::vector<WeightCase> most_affected_cases(const StudyInfo& study, std::span<const SettingRuns> settings);

}  // namespace gcsim
