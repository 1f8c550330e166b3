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

// The cells of a table that gcsim wrote, as text. stored_table.h gives them their types.
class CsvFile {
 public:
  explicit CsvFile(const std::filesystem::path& path, const CsvPart& part = {});

  [[nodiscard]] std::span<const std::string> columns() const { return columns_; }
  [[nodiscard]] std::optional<std::size_t> find(std::string_view column) const;
  // Throws an InputError if there is none.
  [[nodiscard]] std::size_t index_of(std::string_view column) const;
  [[nodiscard]] std::size_t rows() const { return rows_; }

  [[nodiscard]] std::string_view text(std::size_t row, std::size_t column) const {
    const std::size_t cell = row * columns_.size() + column;
    return {cells_.data() + ends_[cell], ends_[cell + 1] - ends_[cell]};
  }
  // These throw an InputError unless the cell holds such a number.
  [[nodiscard]] double number(std::size_t row, std::size_t column) const;
  [[nodiscard]] std::uint64_t whole(std::size_t row, std::size_t column) const;

 private:
  std::string name_;
  std::vector<std::string> columns_;
  std::size_t rows_ = 0;
  std::string cells_;                 // One after the other,
  std::vector<std::size_t> ends_{0};  // and where each ends.
};

}  // namespace gcsim
