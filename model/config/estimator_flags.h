#pragma once

// gcsim's own flags, which no JVM has: PromotionEstimator, and each estimator's parameters.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/config/flag_table.h"

namespace gcsim {

// Their rows of the flag table, made from the registry.
std::span<const FlagSpec> estimator_flags();
std::vector<std::string_view> estimator_names();

const EstimatorSpec& estimator_of(const Flags& flags);
// The chosen estimator, with the flag `weight` for its weight.
EstimatorSettings estimator_settings(const Flags& flags, unsigned Flags::*weight);

const FlagSpec& flag_of(const EstimatorParameter& parameter, CollectorKind collector);
// Whether the flag is for estimators to read, and the JVM's estimator does not.
bool estimator_ignores(const JvmSetup& setup, const FlagSpec& flag);

// The chosen estimator with its own parameters, as tables and options spell it: "hotspot", or
// "window_percentile PercentileWindow=20 PercentileRank=90".
std::string spell_estimator(const Flags& flags);
// Reads that. Parameters that it leaves out stay as they are. Throws InputError.
void choose_estimator(Flags& flags, std::string_view spelling);

}  // namespace gcsim
