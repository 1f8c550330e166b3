#pragma once

#include <cstdint>
#include <vector>

#include "sim/workloads/population.h"

namespace gcsim {

// Single objects that die at birth. Only the sum of a run's sizes is worked out, and the mutator makes a gap of it.
//
// To draw those sizes would be most of the work of a long program. So once there have been many, and if all are small,
// they come in *laps*: a few thousand are drawn, and then repeated several times.
class DeadObjects final : public Population {
 public:
  DeadObjects(const ObjectFamily& kind, Mutator& mutator);

  void add_objects(std::uint32_t count, Bytes limit) override;

 private:
  static constexpr std::uint32_t kLapLength = 4096;
  static constexpr unsigned kLapsAlike = 64;

  struct Sum {
    std::uint64_t by_layout = 0;  // Its parts overflow, but a small difference of two is right.
    Bytes by_default;
  };

  // These stop at `most` objects, or with the one that reaches `enough`.
  SizeByLayout add_up_shapes(DeadRun& run, std::uint32_t most, Bytes enough) const;
  SizeByLayout add_up_sizes(DeadRun& run, std::uint32_t most, Bytes enough);
  SizeByLayout add_up_lap(DeadRun& run, std::uint32_t most, Bytes enough);
  void start_lap();

  const ObjectFamily& kind_;
  Mutator& mutator_;
  std::uint64_t left_before_laps_;
  RandomBits lap_random_{0};   // As it is at the start of the lap.
  std::vector<Sum> lap_sums_;  // Of the objects before each.
  std::uint32_t next_in_lap_ = kLapLength;
  unsigned laps_ = 0;
};

}  // namespace gcsim
