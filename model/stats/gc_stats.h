#pragma once

#include <algorithm>
#include <cstdint>

#include "model/flags/flags.h"
#include "model/stats/averages.h"
#include "model/units.h"

namespace gcsim {

// The whole bytes of a size that was computed in floating point, up to a limit far above any heap.
constexpr Bytes truncate_to_bytes(double size) { return {static_cast<std::uint64_t>(std::clamp(size, 0.0, 0x1p62))}; }

// The promotion average of Serial and Parallel: bytes promoted by a young collection, under AdaptiveSizePolicyWeight.
class GCStats {
 public:
  explicit GCStats(const Flags& flags) : GCStats(flags.adaptive_size_policy_weight, flags.promoted_padding) {}
  GCStats(unsigned weight, unsigned padding) : avg_promoted_(weight, padding) {}

  [[nodiscard]] AdaptivePaddedNoZeroDevAverage& avg_promoted() { return avg_promoted_; }
  [[nodiscard]] const AdaptivePaddedNoZeroDevAverage& avg_promoted() const { return avg_promoted_; }

  [[nodiscard]] Bytes average_promoted_in_bytes() const { return truncate_to_bytes(avg_promoted_.average()); }
  [[nodiscard]] Bytes deviation_in_bytes() const { return truncate_to_bytes(avg_promoted_.deviation()); }
  [[nodiscard]] Bytes padded_average_promoted_in_bytes() const {
    return truncate_to_bytes(avg_promoted_.padded_average());
  }

 private:
  AdaptivePaddedNoZeroDevAverage avg_promoted_;
};

// The promotion average of CMS. Only the flag that weights it differs: CMSExpAvgFactor.
class CMSGCStats : public GCStats {
 public:
  explicit CMSGCStats(const Flags& flags) : GCStats(flags.cms_exp_avg_factor, flags.promoted_padding) {}
};

}  // namespace gcsim
