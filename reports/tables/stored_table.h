#pragma once

// A table of a results folder, read back through the declarations that wrote it.

#include <algorithm>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "reports/tables/csv.h"
#include "reports/tables/table.h"

namespace gcsim {

// A file's cells, by the indices of the declared columns. To read a column that the file lacks is an InputError,
// unless an earlier release lacked it too, or the reader left it out. Then its cells are empty.
class StoredCells {
 public:
  StoredCells(std::span<const ColumnInfo> declared, const std::filesystem::path& path, const CsvPart& part);
  StoredCells(const StoredCells&) = delete;
  StoredCells& operator=(const StoredCells&) = delete;
  ~StoredCells() = default;

  [[nodiscard]] const CsvFile& file() const { return file_; }

  [[nodiscard]] bool has(std::size_t row, std::size_t column) const {
    const Place& place = places_[column];
    return place.index ? file_.has(row, *place.index)
                       : !place.missing_name.empty() && file_.has(row, file_.index_of(place.missing_name));
  }

  template <class T>
  [[nodiscard]] std::optional<T> value(std::size_t row, std::size_t column) const {
    if (!has(row, column)) return std::nullopt;
    const std::size_t place = *places_[column].index;
    if constexpr (kIsReadAsText<T>) {
      return T{file_.text(row, place)};
    } else if constexpr (std::is_integral_v<T> || std::is_same_v<T, Duration>) {
      return static_cast<T>(file_.whole(row, place));
    } else if constexpr (std::is_same_v<T, Bytes>) {
      return Bytes{file_.whole(row, place)};
    } else if constexpr (std::is_floating_point_v<T>) {
      return static_cast<T>(file_.number(row, place));
    } else {
      return T{file_.number(row, place)};
    }
  }

 private:
  struct Place {
    std::optional<std::size_t> index;
    std::string missing_name;  // Of a column that the file should have had.
  };

  CsvFile file_;
  std::vector<Place> places_;
};

// Valid while its table lives. A cell that is empty has no value: it has no meaning in its row, or a log does not tell.
template <class Row>
class StoredRow {
 public:
  StoredRow(const StoredCells& cells, std::size_t index) : cells_(&cells), index_(index) {}

  template <class T>
  [[nodiscard]] std::optional<ReadBack<T>> operator[](Column<Row, T> column) const {
    return cells_->value<ReadBack<T>>(index_, column.index);
  }
  template <class T>
  [[nodiscard]] bool has(Column<Row, T> column) const {
    return cells_->has(index_, column.index);
  }
  // 0, false or nameless if it has no value.
  template <class T>
  [[nodiscard]] ReadBack<T> get(Column<Row, T> column) const {
    return (*this)[column].value_or(ReadBack<T>{});
  }
  // For arithmetic, in the column's unit.
  template <class T>
  [[nodiscard]] std::optional<double> number(Column<Row, T> column) const {
    const std::optional<T> value = (*this)[column];
    return value ? std::optional{as_number(*value)} : std::nullopt;
  }
  template <class T>
  [[nodiscard]] double number_or_zero(Column<Row, T> column) const {
    return number(column).value_or(0);
  }

 protected:
  [[nodiscard]] const StoredCells& cells() const { return *cells_; }
  [[nodiscard]] std::size_t index() const { return index_; }

 private:
  const StoredCells* cells_;
  std::size_t index_;
};

template <class Row, class View = StoredRow<Row>>
class StoredTable {
 public:
  StoredTable(const Table<Row>& declared, const std::filesystem::path& folder, const CsvPart& part = {})
      : cells_(declared.info().columns, folder / declared.info().file, part) {
    rows_.reserve(cells_.file().rows());
    for (std::size_t i = 0; i < cells_.file().rows(); ++i) rows_.emplace_back(cells_, i);
  }

  [[nodiscard]] std::span<const View> rows() const { return rows_; }

 private:
  StoredCells cells_;
  std::vector<View> rows_;
};

// The rows, cut wherever one of these columns changes.
template <class View, class... Columns>
std::vector<std::span<const View>> split_where_changes(std::span<const View> rows, Columns... columns) {
  std::vector<std::span<const View>> parts;
  for (auto first = rows.begin(); first != rows.end();) {
    const auto differs = [&](const View& row) { return ((row[columns] != (*first)[columns]) || ...); };
    const auto end = std::find_if(first, rows.end(), differs);
    parts.emplace_back(first, end);
    first = end;
  }
  return parts;
}

}  // namespace gcsim
