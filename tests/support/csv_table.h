#pragma once

// Any table, read by the names of its columns, as a user would. The tables' own declarations have no part in it.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reports/tables/csv.h"

namespace gcsim {

// Valid while its table lives. A column that the table lacks is an InputError; an empty cell has no number.
class CsvRow {
 public:
  CsvRow(const CsvFile& file, std::size_t index) : file_(&file), index_(index) {}

  [[nodiscard]] std::string_view text(std::string_view column) const {
    return file_->text(index_, file_->index_of(column));
  }
  [[nodiscard]] std::optional<double> number(std::string_view column) const {
    return text(column).empty() ? std::nullopt : std::optional{file_->number(index_, file_->index_of(column))};
  }
  [[nodiscard]] std::optional<double> number_if_any(std::string_view column) const {
    return file_->find(column) ? number(column) : std::nullopt;
  }
  // 0 if the cell is empty.
  [[nodiscard]] std::uint64_t whole(std::string_view column) const {
    return text(column).empty() ? 0 : file_->whole(index_, file_->index_of(column));
  }

 private:
  const CsvFile* file_;
  std::size_t index_;
};

class CsvTable {
 public:
  // With `run`, only that run's rows are kept.
  explicit CsvTable(const std::filesystem::path& path, std::optional<std::uint64_t> run = std::nullopt)
      : file_(path, {run}) {
    for (std::size_t i = 0; i < file_.rows(); ++i) rows_.emplace_back(file_, i);
  }
  CsvTable(const CsvTable&) = delete;
  CsvTable& operator=(const CsvTable&) = delete;
  ~CsvTable() = default;

  [[nodiscard]] std::span<const std::string> columns() const { return file_.columns(); }
  [[nodiscard]] bool has(std::string_view column) const { return file_.find(column).has_value(); }
  [[nodiscard]] std::span<const CsvRow> rows() const { return rows_; }

 private:
  CsvFile file_;
  std::vector<CsvRow> rows_;
};

}  // namespace gcsim
