#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gcsim {

// The cells of one column of a long table, at a few bytes each. Most are whole numbers that lie near their neighbours,
// or one of a few words, or empty.
class PackedColumn {
 public:
  // A cell is kept as twice its number, or else as an odd code that names its text.
  using Code = std::uint64_t;

  static constexpr std::size_t kBlockRows = 256;
  static constexpr Code kEmpty = 1;
  static constexpr unsigned kMostDigits = 18;

  static constexpr Code code_of_number(std::uint64_t number) { return number << 1; }
  Code code_of_text(std::string_view text);
  // All blocks but the last must be whole.
  void add_block(std::span<const Code> codes);

  [[nodiscard]] Code code(std::size_t row) const {
    const Block& block = blocks_[row / kBlockRows];
    if (block.width == 0) return block.least;
    Code difference = 0;
    std::memcpy(&difference, block.differences.data() + row % kBlockRows * block.width, sizeof difference);
    return block.least + ((difference & (~Code{} >> (64 - 8 * block.width))) << block.shift);
  }
  static constexpr std::optional<std::uint64_t> number_of(Code code) {
    return code % 2 == 0 ? std::optional{code >> 1} : std::nullopt;
  }
  [[nodiscard]] std::string_view text_of(Code code) const {
    return {texts_.data() + ends_[code >> 1], ends_[(code >> 1) + 1] - ends_[code >> 1]};
  }

 private:
  struct Block {
    Code least = 0;
    unsigned width = 0;  // Bytes for each row's difference from that,
    unsigned shift = 0;  // without the low bits that are 0 in all.
    std::vector<char> differences;
  };

  std::vector<Block> blocks_;
  std::string texts_;                    // One after the other, from the empty one,
  std::vector<std::size_t> ends_{0, 0};  // and where each ends.
};

}  // namespace gcsim
