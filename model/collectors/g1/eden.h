#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "model/collectors/g1/regions.h"
#include "model/config/jvm_setup.h"

namespace gcsim {

// The regions that the mutators fill. Beside the current one, an earlier one with room for a TLAB is retained, and
// tried first. Models MutatorAllocRegion.
class Eden {
 public:
  explicit Eden(const JvmSetup& jvm) : layout_(jvm.layout), least_tlab_(jvm.flags.min_tlab_size) {}

  std::optional<Space> allocate(Words least, Words most) {
    for (G1Region* const region : {retained_, current_}) {
      if (region == nullptr) continue;
      if (const std::optional<Space> room = region->allocate(least, most)) return room;
    }
    return std::nullopt;
  }
  // Nothing if it is too little for a TLAB.
  [[nodiscard]] std::optional<Words> room_in_current() const {
    return current_ != nullptr && current_->space.free() >= least_tlab_ ? std::optional(current_->space.room())
                                                                        : std::nullopt;
  }

  void leave_current(bool fill) {
    const bool keeps = room_in_current() && (retained_ == nullptr || current_->space.room() >= retained_->space.room());
    G1Region* const left = std::exchange(current_, nullptr);
    G1Region* const done = keeps ? std::exchange(retained_, left) : fill ? left : nullptr;
    if (done != nullptr) done->fill_up(layout_);
  }
  void start(G1Region& region) { regions_.push_back(current_ = &region); }

  // For a pause. Returns its regions, oldest first.
  std::vector<G1Region*> take_regions() {
    leave_current(false);
    retained_ = nullptr;
    return std::exchange(regions_, {});
  }

 private:
  ObjectLayout layout_;
  Bytes least_tlab_;
  G1Region* current_ = nullptr;
  G1Region* retained_ = nullptr;
  std::vector<G1Region*> regions_;
};

}  // namespace gcsim
