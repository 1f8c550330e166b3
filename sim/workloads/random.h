#pragma once

// Random choices that are the same on every host, and cheap enough to make several for each object.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace gcsim {

// Steele, Lea and Flood's SplitMix64: a draw costs a third of the Mersenne Twister's, and any seed is a good one.
class RandomBits {
 public:
  explicit RandomBits(std::uint64_t seed) : state_(seed) {}

  std::uint64_t operator()() {
    std::uint64_t bits = state_ += kStep;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  // As it will be after so many draws.
  [[nodiscard]] RandomBits after(std::uint64_t draws) const { return RandomBits(state_ + draws * kStep); }

 private:
  static constexpr std::uint64_t kStep = 0x9e3779b97f4a7c15;

  std::uint64_t state_;
};

// Random bits as a number from 0 up to, but not including, `bound`. The high bits decide.
constexpr std::uint64_t scale_below(std::uint64_t bits, std::uint64_t bound) {
  return static_cast<std::uint64_t>((static_cast<__uint128_t>(bits) * bound) >> 64);
}

// Picks an index in proportion to its weight, from one draw, by Walker's alias method.
class WeightedChoice {
 public:
  WeightedChoice() = default;
  // At least one weight must be above zero.
  explicit WeightedChoice(std::span<const double> weights);

  struct Column {
    std::uint64_t threshold = 0;  // Below it the column picks itself.
    std::size_t alias = 0;
  };

  // A column, and which of its two indexes.
  struct Place {
    std::size_t column;
    bool is_alias;
  };

  template <class AnyColumn>
  static Place place_of(std::uint64_t bits, std::span<const AnyColumn> columns) {
    const __uint128_t scaled = static_cast<__uint128_t>(bits) * columns.size();
    const auto column = static_cast<std::size_t>(scaled >> 64U);
    return {column, static_cast<std::uint64_t>(scaled) >= columns[column].threshold};
  }

  [[nodiscard]] std::size_t pick(std::uint64_t bits) const {
    const Place place = place_of(bits, columns());
    // A coin toss, on which no processor should bet.
    return place.column + (columns_[place.column].alias - place.column) * static_cast<std::size_t>(place.is_alias);
  }
  [[nodiscard]] std::span<const Column> columns() const { return columns_; }

 private:
  std::vector<Column> columns_{Column{}};
};

}  // namespace gcsim
