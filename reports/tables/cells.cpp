#include "reports/tables/cells.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "reports/text/to_number.h"

namespace gcsim {

std::optional<std::uint64_t> Operands::operator[](Operand which) const {
  const std::string_view name = which.name;
  for (std::string_view rest = cell_; !rest.empty();) {
    const std::string_view item = rest.substr(0, rest.find(';'));
    if (item.starts_with(name) && item.substr(name.size()).starts_with('=')) {
      return to_number<std::uint64_t>(item.substr(name.size() + 1));
    }
    rest.remove_prefix(std::min(item.size() + 1, rest.size()));
  }
  return std::nullopt;
}

std::optional<double> Operands::number(Operand which) const {
  const std::optional<std::uint64_t> value = (*this)[which];
  return value ? std::optional{as_number(*value)} : std::nullopt;
}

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
void append_cell(std::string& line, Rounded value) { line += fmt::format("{:.14g}", value.value + 0.0); }

void append_cell(std::string& line, const OperandsOf& operands) {
  const auto& [rule, values] = operands.reason;
  const std::size_t start = line.size();
  for (std::size_t i = 0; i < kMaxOperands && !rule->operands[i].name.empty(); ++i) {
    if (values[i] == kUnknownOperand) continue;
    line.append(line.size() == start ? "" : ";").append(rule->operands[i].name).append("=");
    append_cell(line, values[i]);
  }
}

}  // namespace gcsim
