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
  TenuredBuffers(const JvmSetup& jvm, PromotionTarget& old)
      : flags_(jvm.flags), filler_(jvm.layout.smallest_array()), old_(old), buffers_(jvm.flags.parallel_gc_threads) {}

  std::optional<Address> promote_for(unsigned worker, Words size) override;
  void retire_buffers() override { std::ranges::fill(buffers_, Plab{}); }

 private:
  const Flags& flags_;
  Words filler_;
  PromotionTarget& old_;
  std::vector<Plab> buffers_;
};

}  // namespace gcsim
