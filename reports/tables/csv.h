#pragma once

// The one dialect that pandas, R and pgfplotstable all read as it is: a header, commas, LF, and no quoting. No cell
// needs any, because `as_cell_text` keeps users' text clear of the characters that they would trip over.

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gcsim {

// Text that no reader takes for several cells, a comment, a TeX command or a spreadsheet's formula. A percentage
// becomes the share that it stands for.
std::string as_cell_text(std::string_view text);

class CsvTable;

// Valid while its table lives. A column that the table lacks is an InputError; an empty cell has no number.
class CsvRow {
 public:
  CsvRow(const CsvTable& table, std::size_t index) : table_(&table), index_(index) {}

  [[nodiscard]] std::string_view text(std::size_t column) const;
  [[nodiscard]] std::string_view text(std::string_view column) const;
  // For a column that a table of an earlier release lacks. An empty cell gives `otherwise` too.
  [[nodiscard]] std::string_view text_or(std::string_view column, std::string_view otherwise) const;
  [[nodiscard]] std::optional<double> number(std::size_t column) const;
  [[nodiscard]] std::optional<double> number(std::string_view column) const;
  // For a column that a table of an earlier release lacks.
  [[nodiscard]] std::optional<double> number_if_any(std::string_view column) const;
  // 0 if the cell is empty.
  [[nodiscard]] std::uint64_t whole(std::string_view column) const;
  [[nodiscard]] const CsvTable& table() const { return *table_; }

 private:
  const CsvTable* table_;
  std::size_t index_;
};

// A table that gcsim wrote, read back.
class CsvTable {
 public:
  // Where the rows of the runs that were read so far end.
  struct Bookmark {
    std::size_t bytes = 0;  // After the header.
    std::size_t line = 2;
  };

  // With `run`, only that run's rows are kept.
  explicit CsvTable(const std::filesystem::path& path, std::optional<std::uint64_t> run = std::nullopt);
  // For a long table, of which a few columns are read run by run. The run must come after the bookmark, which moves on.
  CsvTable(const std::filesystem::path& path, std::uint64_t run, std::span<const std::string_view> only,
           Bookmark& bookmark);
  CsvTable(const CsvTable&) = delete;
  CsvTable& operator=(const CsvTable&) = delete;
  ~CsvTable() = default;

  [[nodiscard]] std::span<const std::string> columns() const { return columns_; }
  [[nodiscard]] bool has(std::string_view column) const { return indices_.contains(column); }
  [[nodiscard]] std::size_t index_of(std::string_view column) const;
  [[nodiscard]] std::span<const CsvRow> rows() const { return rows_; }

 private:
  friend class CsvRow;

  void read(std::optional<std::uint64_t> run, std::span<const std::string_view> only, Bookmark& bookmark);

  std::string name_;
  std::vector<std::string> columns_;
  std::map<std::string, std::size_t, std::less<>> indices_;
  std::string cells_;                 // One after the other,
  std::vector<std::size_t> ends_{0};  // and where each ends.
  std::vector<CsvRow> rows_;
};

}  // namespace gcsim
