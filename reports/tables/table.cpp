#include "reports/tables/table.h"

#include <cmath>

#include <fmt/format.h>

namespace gcsim {

void append_cell(std::string& line, std::uint64_t value) {
  if (value < 10) {
    line += static_cast<char>('0' + value);  // Most cells are.
    return;
  }
  const fmt::format_int digits(value);
  line.append(digits.data(), digits.size());
}

void append_cell(std::string& line, double value) { fmt::format_to(std::back_inserter(line), "{}", value + 0.0); }
void append_cell(std::string& line, float value) { fmt::format_to(std::back_inserter(line), "{}", value); }
void append_cell(std::string& line, Percent value) { append_cell(line, std::round(value.value * 1e6) / 1e6); }

std::string TableInfo::header() const {
  std::string line;
  for (const ColumnInfo& column : columns) line += column.name + ',';
  line.back() = '\n';
  return line;
}

}  // namespace gcsim
