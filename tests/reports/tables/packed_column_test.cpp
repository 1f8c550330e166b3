#include "reports/tables/packed_column.h"

#include <random>

#include <gtest/gtest.h>

namespace gcsim {
namespace {

TEST(PackedColumn, GivesBackEveryCellWhateverItsNeighbours) {
  std::mt19937_64 random(1);
  PackedColumn column;
  std::vector<std::string> cells;
  for (unsigned block = 0; block < 240; ++block) {
    const unsigned bits = block % 60;
    const unsigned zeros = random() % (bits + 1);
    const bool has_texts = block % 7 == 3;
    std::vector<PackedColumn::Code> codes;
    while (codes.size() < (block < 239 ? PackedColumn::kBlockRows : 5)) {
      const std::uint64_t number = 1000 + (random() % (std::uint64_t{1} << bits) >> zeros << zeros);
      if (!has_texts || random() % 2 == 0) {
        cells.push_back(std::to_string(number));
        codes.push_back(PackedColumn::code_of_number(number));
      } else {
        const std::string& text = cells.emplace_back(random() % 12, 'x');
        codes.push_back(text.empty() ? PackedColumn::kEmpty : column.code_of_text(text));
      }
    }
    column.add_block(codes);
  }
  for (std::size_t row = 0; row < cells.size(); ++row) {
    const std::optional<std::uint64_t> number = PackedColumn::number_of(column.code(row));
    ASSERT_EQ(number ? std::to_string(*number) : std::string(column.text_of(column.code(row))), cells[row]) << row;
  }
}

}  // namespace
}  // namespace gcsim
