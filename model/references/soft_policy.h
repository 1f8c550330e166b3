#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <optional>

#include "model/base/units.h"
#include "model/config/flags.h"
#include "model/events/events.h"

namespace gcsim {

// How long a soft reference may go unused before a collection clears it. Models the subclasses of ReferencePolicy.
class SoftReferencePolicy {
 public:
  static constexpr SoftReferencePolicy always_clear() { return SoftReferencePolicy(0); }
  static constexpr SoftReferencePolicy never_clear() { return SoftReferencePolicy(kUnlimited); }
  // The server VM's: SoftRefLRUPolicyMSPerMB for each megabyte that the heap could still hold.
  static constexpr SoftReferencePolicy lru_max_heap(const Flags& flags, Bytes used) {
    return lru(flags, excess(flags.max_heap_size, used));
  }
  // Without C2, only what the heap has committed counts.
  static constexpr SoftReferencePolicy lru_current_heap(const Flags& flags, Occupancy heap) {
    return lru(flags, excess(heap.capacity, heap.used));
  }

  [[nodiscard]] constexpr bool should_clear(std::uint64_t age_ms) const { return age_ms >= clearing_age_ms_; }
  // The oldest that it keeps. None if it keeps all, or if no run lasts that long.
  [[nodiscard]] constexpr std::optional<Duration> age_limit() const {
    using std::chrono::milliseconds;
    constexpr auto kLongest = static_cast<std::uint64_t>(duration_cast<milliseconds>(Duration::max()).count());
    if (clearing_age_ms_ > kLongest) return std::nullopt;
    return milliseconds{std::max<std::uint64_t>(clearing_age_ms_, 1) - 1};
  }

 private:
  explicit constexpr SoftReferencePolicy(std::uint64_t clearing_age_ms) : clearing_age_ms_(clearing_age_ms) {}

  static constexpr SoftReferencePolicy lru(const Flags& flags, Bytes free) {
    const std::uint64_t megabytes = free / kMiB;
    if (megabytes != 0 && flags.soft_ref_lru_policy_ms_per_mb >= kUnlimited / megabytes) return never_clear();
    return SoftReferencePolicy(megabytes * flags.soft_ref_lru_policy_ms_per_mb + 1);
  }

  std::uint64_t clearing_age_ms_;
};

}  // namespace gcsim
