#include "model/collectors/g1/marking_threshold.h"

#include <algorithm>
#include <utility>

#include "model/collectors/g1/g1_flags.h"
#include "model/collectors/g1/g1_rules.h"
#include "model/collectors/g1/predictions.h"

namespace gcsim {
namespace {

constexpr Duration kLeastValidTime = std::chrono::microseconds{1};

}  // namespace

MarkingThreshold::MarkingThreshold(const JvmSetup& jvm) : jvm_(jvm) {}

MarkingThreshold::Decision MarkingThreshold::decide(Bytes committed) const {
  const Flags& flags = jvm_.flags;
  const std::uint64_t samples = std::min(marking_seconds_.count(), growth_per_second_.count());
  if (!kG1UseAdaptiveIHOP.is_on_in(flags) || samples < kG1AdaptiveIHOPNumInitialSamples.value_in(flags)) {
    const std::uint64_t percent = kInitiatingHeapOccupancyPercent.value_in(flags);
    return {committed * percent / 100, {rule::kStaticThreshold, {percent, committed.count}}};
  }
  const std::uint64_t waste = kG1HeapWastePercent.value_in(flags);
  const std::uint64_t unusable = std::min<std::uint64_t>(100, waste + kG1ReservePercent.value_in(flags));
  const Bytes room = std::min(jvm_.geometry.old.max * (100 - unusable), committed * (100 - waste)) / 100;
  const double seconds = marking_seconds_.predict(deviations_of(jvm_));
  const double growth = growth_per_second_.predict(deviations_of(jvm_));
  return {excess(room, truncate_to_bytes(seconds * growth) + young_size_),
          {rule::kAdaptiveThreshold,
           {room.count, ms_to_ns(seconds * 1000), truncate_to_bytes(growth).count, young_size_.count}}};
}

void MarkingThreshold::record_growth(Bytes growth, Duration program_time, Bytes desired_young_size) {
  if (program_time <= kLeastValidTime) return;
  growth_per_second_.sample(as_number(growth) / to_seconds(program_time));
  young_size_ = desired_young_size;
}

void MarkingThreshold::stop_timing(Duration now) {
  const std::optional<Duration> began = std::exchange(began_, std::nullopt);
  if (began && now - *began > kLeastValidTime) marking_seconds_.sample(to_seconds(now - *began));
}

}  // namespace gcsim
