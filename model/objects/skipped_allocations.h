#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "model/base/flat_array.h"

namespace gcsim {

// Of the allocations since the last collection, which are numbered from 0, those that got no row. The others have rows
// in their order. It takes a quarter of a byte for each allocation up to the last that was skipped.
class SkippedAllocations {
  struct Word {
    std::uint64_t bits;
    std::uint64_t before;  // How many were skipped in earlier words.
  };

 public:
  // Goes from rows to their allocations. The rows must ascend.
  class Cursor {
   public:
    explicit Cursor(const SkippedAllocations& skipped) : words_(skipped.words_), skipped_(skipped.count_) {}

    std::uint64_t allocation_of(std::size_t row) {
      while (row >= end_row_ && next_word_ < words_.size()) {
        const Word& word = words_[next_word_++];
        with_rows_ = ~word.bits;
        row_ = end_row_;
        end_row_ = next_word_ * kBits - (next_word_ < words_.size() ? words_[next_word_].before : skipped_);
      }
      if (row >= end_row_) return row + skipped_;
      for (; row_ < row; ++row_) with_rows_ &= with_rows_ - 1;
      return (next_word_ - 1) * kBits + static_cast<unsigned>(std::countr_zero(with_rows_));
    }

   private:
    const FlatArray<Word>& words_;
    std::uint64_t skipped_;
    std::size_t next_word_ = 0;
    std::uint64_t with_rows_ = 0;  // In the word before the next, from `row_` on.
    std::size_t row_ = 0;
    std::size_t end_row_ = 0;
  };

  // `rows` allocations have got one so far, and the next `count` get none.
  void add(std::size_t rows, std::uint64_t count) {
    std::uint64_t next = rows + count_;
    do {
      while (words_.size() <= next / kBits) words_.push_back({0, count_});
      const std::uint64_t in_word = std::min(count, kBits - next % kBits);
      words_.back().bits |= ~std::uint64_t{0} >> (kBits - in_word) << next % kBits;
      next += in_word;
      count_ += in_word;
      count -= in_word;
    } while (count > 0);
  }
  void clear() {
    words_.clear();
    count_ = 0;
  }

  [[nodiscard]] std::uint64_t count() const { return count_; }
  [[nodiscard]] std::optional<std::size_t> row_of(std::uint64_t allocation) const {
    if (allocation / kBits >= words_.size()) return allocation - count_;
    const Word& word = words_[allocation / kBits];
    const std::uint64_t bit = std::uint64_t{1} << allocation % kBits;
    if ((word.bits & bit) != 0) return std::nullopt;
    return allocation - word.before - static_cast<unsigned>(std::popcount(word.bits & (bit - 1)));
  }

 private:
  static constexpr std::uint64_t kBits = 64;

  FlatArray<Word> words_;
  std::uint64_t count_ = 0;
};

}  // namespace gcsim
