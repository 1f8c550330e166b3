#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "model/collectors/parnew/par_new.h"
#include "model/spaces/plab.h"

namespace gcsim {

// The buffers through which ParNew's workers promote into Tenured. What is left in them stays used until a full
// collection. Models TenuredGeneration::par_promote.
class TenuredBuffers final : public PromotionBuffers {
 public:
  TenuredBuffers(const Flags& flags, PromotionTarget& old)
      : flags_(flags), old_(old), buffers_(flags.parallel_gc_threads) {}

  std::optional<Address> promote_for(unsigned worker, Words size) override;
  void retire_buffers() override { std::ranges::fill(buffers_, Plab{}); }

 private:
  const Flags& flags_;
  PromotionTarget& old_;
  std::vector<Plab> buffers_;
};

}  // namespace gcsim
