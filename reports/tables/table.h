#pragma once

// A column is declared once. The type of its value supplies the unit, so header, cell and reference page agree.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "reports/measures/values.h"

namespace gcsim {

void append_cell(std::string& line, std::uint64_t value);
// The shortest decimal that reads back as the same value.
void append_cell(std::string& line, double value);
void append_cell(std::string& line, float value);
void append_cell(std::string& line, Percent value);
// Our own words, or text that has been through as_cell_text.
inline void append_cell(std::string& line, std::string_view text) { line += text; }
inline void append_cell(std::string& line, bool value) { line += value ? '1' : '0'; }
inline void append_cell(std::string& line, unsigned value) { append_cell(line, std::uint64_t{value}); }
inline void append_cell(std::string& line, Bytes value) { append_cell(line, value.count); }
inline void append_cell(std::string& line, RealBytes value) { append_cell(line, value.value); }
inline void append_cell(std::string& line, Duration time) {
  append_cell(line, static_cast<std::uint64_t>(time.count()));
}

template <class Enum>
requires std::is_enum_v<Enum>
void append_cell(std::string& line, Enum value) { line += name_of(value); }

template <class... Types>
void append_cell(std::string& line, const std::variant<Types...>& value) {
  std::visit([&](auto each) { append_cell(line, each); }, value);
}

template <class T>
void append_cell(std::string& line, const std::optional<T>& value) {
  if (value) append_cell(line, *value);
}

struct ColumnInfo {
  std::string name;  // With its unit.
  std::string meaning;
};

struct TableInfo {
  std::string file;
  std::string_view about;
  std::vector<ColumnInfo> columns;

  // With its line end.
  [[nodiscard]] std::string header() const;
};

// Whether a source of records can fill a column. The cells of one that it cannot stay empty.
using ColumnFilter = std::function<bool(std::string_view file, std::string_view column)>;

template <class Row>
class Table {
 public:
  Table(std::string_view file, std::string_view about) : info_{std::string(file), about, {}} {}

  // `get` is a member of Row, or a function of a Row.
  template <class Get>
  void add(std::string_view name, Get get, std::string_view meaning) {
    using Value = std::remove_cvref_t<std::invoke_result_t<Get, const Row&>>;
    info_.columns.push_back({std::string(name).append(kUnitSuffix<Value>), std::string(meaning)});
    writers_.emplace_back([get](std::string& line, const Row& row) { append_cell(line, std::invoke(get, row)); });
  }

  void keep_only(const ColumnFilter& can_fill) {
    for (std::size_t i = 0; i < writers_.size(); ++i) {
      if (!can_fill(info_.file, info_.columns[i].name)) writers_[i] = nullptr;
    }
  }

  [[nodiscard]] const TableInfo& info() const { return info_; }

  // `leading` are cells that the caller has made already, each with its comma.
  void append_row(std::string& text, std::string_view leading, const Row& row) const {
    text += leading;
    for (const auto& write : writers_) {
      if (write) write(text, row);
      text += ',';
    }
    text.back() = '\n';
  }

 private:
  TableInfo info_;
  std::vector<std::function<void(std::string&, const Row&)>> writers_;
};

}  // namespace gcsim
