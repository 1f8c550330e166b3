#pragma once

#include <utility>

#include "model/config/flags.h"

namespace gcsim {

// Gives up on a program that does little but collect: "GC overhead limit exceeded". Soft references get their chance
// to make room first. Models AdaptiveSizePolicy::check_gc_overhead_limit and CollectorPolicy's soft reference flags.
class OverheadLimit {
 public:
  // After each full collection that the program did not ask for.
  void judge_full_collection(double gc_cost, bool heap_is_nearly_full, const Flags& flags) {
    const bool futile = heap_is_nearly_full && gc_cost > flags.gc_time_limit / 100.0;
    futile_in_a_row_ = futile ? futile_in_a_row_ + 1 : 0;
    if (!flags.use_gc_overhead_limit) return;
    if (futile_in_a_row_ >= kMostInARow) {
      exceeded_ = true;
      futile_in_a_row_ = 0;
    }
    if (futile_in_a_row_ == kMostInARow - 1) wants_soft_references_cleared_ = true;
  }

  void note_successful_scavenge() { futile_in_a_row_ = 0; }

  void note_soft_references_cleared() { cleared_in_this_pause_ = true; }

  // Once the limit has been near, this stays true for the rest of the run: HotSpot never resets it under Parallel.
  [[nodiscard]] bool wants_soft_references_cleared() const { return wants_soft_references_cleared_; }

  void begin_pause() { cleared_in_this_pause_ = false; }
  // Whether the request that caused this pause has to fail, even if there is room for it.
  bool take_verdict() { return cleared_in_this_pause_ && std::exchange(exceeded_, false); }

 private:
  static constexpr unsigned kMostInARow = 5;  // AdaptiveSizePolicyGCTimeLimitThreshold.

  unsigned futile_in_a_row_ = 0;
  bool exceeded_ = false;
  bool wants_soft_references_cleared_ = false;
  bool cleared_in_this_pause_ = false;
};

}  // namespace gcsim
