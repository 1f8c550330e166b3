#pragma once

// A column is declared once, as a member of its table. The type of its value supplies the unit, so header, cell and
// reference page agree, and the member is the handle through which stored_table.h reads it back.

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "reports/measures/in_log.h"
#include "reports/tables/cells.h"

namespace gcsim {

struct ColumnInfo {
  std::string name;  // With its unit.
  std::string meaning;
  InLog in_log = InLog::never;
  bool may_be_absent = false;  // From a stored table, since release 0.1.0 did not write it.
  std::string stand_in{};      // The column that then has the same values, if any.
  bool is_numeric = false;
};

struct TableInfo {
  std::string file;
  std::string_view about;
  std::vector<ColumnInfo> columns;

  // With its line end.
  [[nodiscard]] std::string header() const;
  // Returns the column's index.
  std::size_t add(std::string_view name, std::string_view unit, std::string_view meaning, InLog in_log);
};

template <class Row, class T>
struct Column {
  std::size_t index;
};

// Whether one real log meets a column's condition.
using LogFilter = std::function<bool(InLog)>;

// Takes a table's text, piece by piece.
using TextSink = std::function<void(std::string_view)>;

template <class Row>
class Table {
 public:
  // `nth` tells apart the columns that share a writer.
  using Writer = void (*)(std::string& line, const Row& row, std::size_t nth);

  Table(std::string_view file, std::string_view about) : info_{std::string(file), about, {}} {}

  [[nodiscard]] const TableInfo& info() const { return info_; }
  template <class T>
  [[nodiscard]] const std::string& name_of(Column<Row, T> column) const {
    return info_.columns[column.index].name;
  }

  template <class... Columns>
  [[nodiscard]] std::vector<std::string> names_of(Columns... columns) const {
    return {name_of(columns)...};
  }

  // For a column that is known only when a study runs, such as an axis. It moves the later ones, so it is for a copy
  // of the declared table, which then serves only to write.
  void insert(std::size_t index, const ColumnInfo& column, Writer write, std::size_t nth) {
    info_.columns.insert(info_.columns.begin() + static_cast<std::ptrdiff_t>(index), column);
    cells_.insert(cells_.begin() + static_cast<std::ptrdiff_t>(index), {write, nth});
  }

  // For a copy that is read back, so that any of its columns can be read as text too.
  void keep_texts() {
    for (ColumnInfo& column : info_.columns) column.is_numeric = false;
  }

  // The cells of the other columns stay empty.
  void keep_only(const LogFilter& can_fill) {
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      if (!can_fill(info_.columns[i].in_log)) cells_[i].write = nullptr;
    }
  }

  // `leading` are cells that the caller has made already, each with its comma.
  [[gnu::flatten]] void append_row(std::string& text, std::string_view leading, const Row& row) const {
    text += leading;
    for (const Cell& cell : cells_) {
      if (cell.write != nullptr) cell.write(text, row, cell.nth);
      text += ',';
    }
    text.back() = '\n';
  }

 protected:
  template <class T>
  using Of = Column<Row, T>;
  using Count = Of<std::uint64_t>;

  // `Get` is a function without state, from a row to a value or an optional one.
  template <class Get, class T = ValueOf<Get, Row>>
  Of<T> add(std::string_view name, Get /*get*/, std::string_view meaning, InLog in_log = InLog::never) {
    const Writer write = [](std::string& line, const Row& row, std::size_t /*nth*/) { append_cell(line, Get{}(row)); };
    const std::size_t index = add_writer(name, kUnitSuffix<T>, meaning, in_log, write);
    info_.columns[index].is_numeric = !kIsReadAsText<ReadBack<T>>;
    return {index};
  }

  // For a column that is newer than release 0.1.0, whose tables are still read.
  template <class T>
  Of<T> added_later(Of<T> column) {
    info_.columns[column.index].may_be_absent = true;
    return column;
  }

 private:
  struct Cell {
    Writer write;
    std::size_t nth;
  };

  // Kept out of line: a copy for each column is slow to compile.
  [[gnu::noinline]] std::size_t add_writer(std::string_view name, std::string_view unit, std::string_view meaning,
                                           InLog in_log, Writer write) {
    cells_.push_back({write, 0});
    return info_.add(name, unit, meaning, in_log);
  }

  TableInfo info_;
  std::vector<Cell> cells_;
};

}  // namespace gcsim
