#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace gcsim {

// A set of small numbers. `Key` is an integer or an enumeration.
template <class Key = std::size_t>
class Bitmap {
 public:
  // Makes room for the keys below `count`.
  void cover(std::size_t count) { words_.resize(std::max(words_.size(), count / kBits + 1)); }

  [[nodiscard]] bool test(Key key) const { return ((words_[word_of(key)] >> bit_of(key)) & 1U) != 0; }
  void set(Key key) { words_[word_of(key)] |= std::uint64_t{1} << bit_of(key); }
  void reset(Key key) { words_[word_of(key)] &= ~(std::uint64_t{1} << bit_of(key)); }
  void clear() { std::ranges::fill(words_, 0); }

  // The first key in [from, limit) that is in the set, or is not; `limit` if there is none.
  [[nodiscard]] std::size_t next_set(std::size_t from, std::size_t limit) const { return next(from, limit, 0); }
  [[nodiscard]] std::size_t next_clear(std::size_t from, std::size_t limit) const { return next(from, limit, ~0ULL); }

  // In ascending order.
  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t word = 0; word < words_.size(); ++word) {
      for (std::uint64_t bits = words_[word]; bits != 0; bits &= bits - 1) {
        visit(static_cast<Key>(word * kBits + static_cast<std::size_t>(std::countr_zero(bits))));
      }
    }
  }

 private:
  static constexpr std::size_t kBits = 64;

  static std::size_t word_of(Key key) { return static_cast<std::size_t>(key) / kBits; }
  static std::size_t bit_of(Key key) { return static_cast<std::size_t>(key) % kBits; }

  [[nodiscard]] std::size_t next(std::size_t from, std::size_t limit, std::uint64_t flip) const {
    while (from < limit) {
      const std::uint64_t bits = (words_[from / kBits] ^ flip) >> (from % kBits);
      if (bits != 0) return std::min(limit, from + static_cast<std::size_t>(std::countr_zero(bits)));
      from += kBits - from % kBits;
    }
    return limit;
  }

  std::vector<std::uint64_t> words_;
};

}  // namespace gcsim
