#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "sim/workloads/random.h"

namespace gcsim {

// A distribution of whole numbers of bytes or nanoseconds. Every shape is held as a fine histogram, built with
// arithmetic and square roots alone: `exp` and `log` differ between hosts in their last bits, and these do not.
class Distribution {
 public:
  // Stands for "never". No other value comes near it, so a clock can be added to any draw.
  static constexpr std::uint64_t kEndless = 1ULL << 62;

  struct SurvivalPoint {
    std::uint64_t age = 0;
    double alive = 0;  // The share of all draws that exceed `age`.
  };

  Distribution() = default;  // Always 0.
  static Distribution fixed(std::uint64_t value);
  static Distribution uniform(std::uint64_t from, std::uint64_t to);
  static Distribution exponential(std::uint64_t mean);
  // Two draws in three lie between median / spread and median * spread.
  static Distribution log_normal(std::uint64_t median, double spread);
  // Straight lines from (0, 1) through points of rising age and falling share. What outlives the last is endless.
  static Distribution survival(std::span<const SurvivalPoint> points);

  [[nodiscard]] std::uint64_t draw(RandomBits& random) const {
    if (fixed_) return bins_.front().low;
    const std::uint64_t bits = random();
    const auto place = WeightedChoice::place_of<Column>(bits, columns_);
    const Range& range = columns_[place.column].ranges[place.is_alias ? 1 : 0];
    return range.low + scale_below(bits << 32U, range.width);
  }

  [[nodiscard]] bool is_fixed() const { return fixed_; }
  // No draw is above it.
  [[nodiscard]] std::uint64_t greatest() const;
  [[nodiscard]] bool is_always(std::uint64_t value) const { return fixed_ && bins_.front().low == value; }
  [[nodiscard]] double mean() const;
  // The mean of `transform(draw)`, to within a fraction of a percent.
  [[nodiscard]] double mean_of(const std::function<std::uint64_t(std::uint64_t)>& transform) const;

 private:
  struct Bin {
    std::uint64_t low = 0;
    std::uint64_t width = 0;
    double weight = 1;
  };

  struct Range {
    std::uint64_t low;
    std::uint64_t width;
  };

  // One of a `WeightedChoice` among the bins, with all that a draw needs on one cache line.
  struct alignas(64) Column {
    std::uint64_t threshold;
    std::array<Range, 2> ranges;
  };

  explicit Distribution(std::vector<Bin> bins);
  static Bin bin_between(double low, double high, double weight);

  std::vector<Bin> bins_{Bin{}};
  std::vector<Column> columns_;
  bool fixed_ = true;
};

}  // namespace gcsim
