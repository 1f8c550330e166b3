#pragma once

// The one dialect that pandas, R and pgfplotstable all read as it is: a header, commas, LF, and no quoting. No cell
// needs any, because `as_cell_text` keeps users' text clear of the characters that they would trip over.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reports/tables/packed_column.h"

namespace gcsim {

// Text that no reader takes for several cells, a comment, a TeX command or a spreadsheet's formula. A percentage
// becomes the share that it stands for.
std::string as_cell_text(std::string_view text);

// Where the rows of the runs that were read so far end.
struct CsvBookmark {
  std::size_t bytes = 0;  // After the header.
  std::size_t line = 2;
};

// Which part of a table to read.
struct CsvPart {
  std::optional<std::uint64_t> run{};  // Without one, all.
  std::vector<std::string> columns{};  // Without any, all.
  // For a long table that is read run by run. The run must come after the bookmark, which moves on.
  CsvBookmark* bookmark = nullptr;
};

// The cells of a table that gcsim wrote. stored_table.h gives them their types.
class CsvFile {
 public:
  // The columns that `numeric` names take less room, and cannot be read as text.
  explicit CsvFile(const std::filesystem::path& path, const CsvPart& part = {},
                   std::span<const std::string> numeric = {});

  [[nodiscard]] std::span<const std::string> columns() const { return columns_; }
  [[nodiscard]] std::optional<std::size_t> find(std::string_view column) const;
  // Throws an InputError if there is none.
  [[nodiscard]] std::size_t index_of(std::string_view column) const;
  [[nodiscard]] std::size_t rows() const { return rows_; }

  [[nodiscard]] bool has(std::size_t row, std::size_t column) const {
    return cells_[column].code(row) != PackedColumn::kEmpty;
  }
  [[nodiscard]] std::string_view text(std::size_t row, std::size_t column) const;
  // These throw an InputError unless the cell holds such a number.
  [[nodiscard]] double number(std::size_t row, std::size_t column) const;
  [[nodiscard]] std::uint64_t whole(std::size_t row, std::size_t column) const;

 private:
  std::string name_;
  std::vector<std::string> columns_;
  std::size_t rows_ = 0;
  std::vector<PackedColumn> cells_;
};

}  // namespace gcsim
