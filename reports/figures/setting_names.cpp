#include "reports/figures/setting_names.h"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "reports/tables/runs_view.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

template <class Name>
std::string listed(std::span<const std::string> axes, Name name) {
  std::string text;
  for (const std::string& axis : axes) text += (&axis == axes.data() ? "" : ", ") + name(axis);
  return text;
}

}  // namespace

std::string short_axis_name(const CsvRow& run, std::string_view axis) {
  std::size_t dot = axis.rfind('.');
  while (dot != std::string_view::npos && dot > 0 && (dot = axis.rfind('.', dot - 1)) != std::string_view::npos) {
    const auto ends_alike = [&](const std::string& column) { return column.ends_with(axis.substr(dot)); };
    if (std::ranges::count_if(run.table().columns(), ends_alike) == 1) return std::string(axis.substr(dot + 1));
  }
  return std::string(axis);
}

std::string axis_names(const CsvRow& run, std::span<const std::string> axes) {
  return listed(axes, [&](const std::string& axis) { return short_axis_name(run, axis); });
}

std::string axis_value(const CsvRow& run, std::string_view axis) {
  const std::string_view value = run.text(axis);
  if (value.empty()) return axis == "collector" ? "unknown" : "(none)";
  return std::string(axis == "collector" ? collector_of(run)->title : value);
}

std::string axis_values(const CsvRow& run, std::span<const std::string> axes) {
  return listed(axes, [&](const std::string& axis) { return axis_value(run, axis); });
}

std::string setting_name(const CsvRow& run, std::span<const std::string> axes) {
  return listed(axes, [&](const std::string& axis) {
    const std::string value = axis_value(run, axis);
    const bool is_word = absl::ascii_isalpha(value.front()) && value != "true" && value != "false";
    return is_word ? value : short_axis_name(run, axis) + ' ' + value;
  });
}

}  // namespace gcsim
