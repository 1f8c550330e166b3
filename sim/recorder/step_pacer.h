#pragma once

// A recording takes a full collection for each step of allocation. With a fixed step, its time grows with the bytes
// allocated times the objects alive.

#include <bit>
#include <cstdint>

#include "model/base/units.h"

namespace gcsim {

// How often deaths must be known for each filling of eden. Lifetimes alone already miss more than the coarser step
// does.
constexpr std::uint64_t steps_per_eden(bool lifetimes_only) { return lifetimes_only ? 4 : 8; }

// Lengthens the step when those collections have used up their share of the time, so that a recording takes a bounded
// multiple of its program's time. It never shortens it again: a trace is only as fine as its longest step.
class StepPacer {
 public:
  // What happened from the end of one forced collection to the end of the next.
  struct Stretch {
    Bytes allocated;
    Duration program{};     // Its own time.
    Duration reporting{};   // Of its allocations, which no step changes.
    Duration collection{};  // The part that a longer step would have saved.
  };

  // `first` must be a power of two, or three times one. So are all later steps, and the edens that they serve.
  explicit constexpr StepPacer(Bytes first) : step_(first) {}

  [[nodiscard]] constexpr Bytes step() const { return step_; }
  constexpr void limit_to(Bytes longest) { longest_ = longest; }

  constexpr void add(const Stretch& stretch) {
    allocated_ += stretch.allocated;
    allowed_ += kShareOfProgram * real(stretch.program) + kShareOfReporting * real(stretch.reporting);
    spent_ += real(stretch.collection);
    if (spent_ <= allowed_) return;
    // The step that pays for one collection, and longer by as much as there is to pay back.
    const double wanted = real(stretch.collection) / allowed_ * as_number(allocated_) * spent_ / allowed_;
    while (as_number(step_) < wanted && step_ < allocated_ && next_step() <= longest_) step_ = next_step();
  }

 private:
  // gcsim takes about as long again to turn the collections into events.
  static constexpr double kShareOfProgram = 2;
  // A program that does nothing but allocate gains little from fewer collections than this pays for.
  static constexpr double kShareOfReporting = 0.25;

  static constexpr double real(Duration time) { return static_cast<double>(time.count()); }

  [[nodiscard]] constexpr Bytes next_step() const {
    return std::has_single_bit(step_.count) ? step_ / 2 * 3 : step_ / 3 * 4;
  }

  Bytes step_;
  Bytes longest_{UINT64_MAX};
  Bytes allocated_;
  double allowed_ = real(std::chrono::milliseconds{150});  // For the time that the JVM took to start.
  double spent_ = 0;
};

}  // namespace gcsim
