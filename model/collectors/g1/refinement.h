#pragma once

#include <cstdint>
#include <optional>

#include "model/collectors/g1/g1_heap.h"
#include "model/collectors/g1/pause_work.h"

namespace gcsim {

// Moves logged cards into the remembered sets, so that a pause finds no more in the log than it has time for. Real
// threads pace themselves to get there just as the pause begins, so the model does that work when it is asked to catch
// up. Models G1ConcurrentRefine.
class Refinement {
 public:
  explicit Refinement(G1Heap& heap);

  void catch_up();
  // After a young or mixed pause.
  void adjust(const PauseWork& work);
  [[nodiscard]] bool has_target() const { return target_.has_value(); }

 private:
  G1Heap& heap_;
  std::optional<std::uint64_t> target_;  // In cards.
  bool had_work_ = false;                // When they last caught up.
};

}  // namespace gcsim
