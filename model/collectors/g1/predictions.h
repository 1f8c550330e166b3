#pragma once

// What all of G1's predictions share. As in HotSpot, their times are milliseconds in double.

#include <algorithm>
#include <chrono>
#include <cstdint>

#include "model/collectors/g1/g1_flags.h"
#include "model/collectors/g1/g1_jdks.h"
#include "model/config/jvm_setup.h"

namespace gcsim {

constexpr double to_ms(Duration time) { return std::chrono::duration<double, std::milli>(time).count(); }
// Up to a limit far beyond any run.
constexpr Duration from_ms(double ms) {
  return Duration{static_cast<Duration::rep>(std::clamp(ms * 1e6, 0.0, 0x1p60))};
}
constexpr std::uint64_t ms_to_ns(double ms) { return static_cast<std::uint64_t>(from_ms(ms).count()); }

// How many deviations a prediction adds to its mean.
inline double deviations_of(const JvmSetup& jvm) {
  const std::uint64_t percent = kG1ConfidencePercent.value_in(jvm.flags);
  return static_cast<double>(g1_rules_of(jvm.jdk).inverts_confidence ? 100 - percent : percent) / 100;
}

}  // namespace gcsim
