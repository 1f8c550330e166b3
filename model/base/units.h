#pragma once

#include <algorithm>
#include <chrono>
#include <compare>
#include <cstdint>

namespace gcsim {

// An amount in one unit. Amounts in different units do not mix, and a conversion has a name.
template <class Tag>
struct Quantity {
  std::uint64_t count = 0;

  friend constexpr auto operator<=>(Quantity, Quantity) = default;
  friend constexpr Quantity operator+(Quantity a, Quantity b) { return {a.count + b.count}; }
  friend constexpr Quantity operator-(Quantity a, Quantity b) { return {a.count - b.count}; }
  friend constexpr Quantity operator*(Quantity a, std::uint64_t n) { return {a.count * n}; }
  friend constexpr Quantity operator*(std::uint64_t n, Quantity a) { return {a.count * n}; }
  friend constexpr Quantity operator/(Quantity a, std::uint64_t n) { return {a.count / n}; }
  friend constexpr std::uint64_t operator/(Quantity a, Quantity b) { return a.count / b.count; }
  constexpr Quantity& operator+=(Quantity other) { return *this = *this + other; }
  constexpr Quantity& operator-=(Quantity other) { return *this = *this - other; }
};

using Bytes = Quantity<struct BytesTag>;
using Words = Quantity<struct WordsTag>;
// Costs are finer than the clock, and whole numbers so that their sum does not depend on its order.
using Picoseconds = Quantity<struct PicosecondsTag>;
// Virtual time: a length, or a moment counted from the JVM's start.
using Duration = std::chrono::nanoseconds;

inline constexpr std::uint64_t kBytesPerWord = 8;
inline constexpr Bytes kKiB{1ULL << 10};
inline constexpr Bytes kMiB{1ULL << 20};
inline constexpr Bytes kGiB{1ULL << 30};

template <class Tag>
constexpr double as_number(Quantity<Tag> amount) {
  return static_cast<double>(amount.count);
}

constexpr Bytes to_bytes(Words words) { return {words.count * kBytesPerWord}; }
constexpr Words to_words(Bytes bytes) { return {bytes.count / kBytesPerWord}; }
constexpr Duration to_duration(Picoseconds time) { return Duration{static_cast<Duration::rep>(time.count / 1000)}; }
constexpr Picoseconds to_picoseconds(Duration time) { return {static_cast<std::uint64_t>(time.count()) * 1000}; }
// The whole nanoseconds of `time` plus `rest`. What is left over stays in `rest`, so that short times add up.
constexpr Duration to_duration_with_carry(Picoseconds time, Picoseconds& rest) {
  const Picoseconds sum = time + rest;
  rest = Picoseconds{sum.count % 1000};
  return to_duration(sum);
}
constexpr double to_seconds(Duration time) { return static_cast<double>(time.count()) / 1e9; }
// The whole bytes of a size that was computed in floating point, up to a limit far above any heap.
constexpr Bytes truncate_to_bytes(double size) { return {static_cast<std::uint64_t>(std::clamp(size, 0.0, 0x1p62))}; }

template <class Tag>
constexpr Quantity<Tag> align_down(Quantity<Tag> amount, Quantity<Tag> step) {
  return step * (amount / step);
}

template <class Tag>
constexpr Quantity<Tag> align_up(Quantity<Tag> amount, Quantity<Tag> step) {
  return align_down(amount + step - Quantity<Tag>{1}, step);
}

// a - b, or nothing if b is the larger.
template <class Tag>
constexpr Quantity<Tag> excess(Quantity<Tag> a, Quantity<Tag> b) {
  return a > b ? a - b : Quantity<Tag>{};
}

}  // namespace gcsim
