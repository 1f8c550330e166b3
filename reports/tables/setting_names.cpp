#include "reports/tables/setting_names.h"

#include <algorithm>

#include <absl/strings/ascii.h>

#include "reports/tables/settings.h"

namespace gcsim {
namespace {

template <class Name>
std::string name_each(std::span<const std::string> axes, Name name) {
  std::string text;
  for (const std::string& axis : axes) text += (&axis == axes.data() ? "" : ", ") + name(axis);
  return text;
}

}  // namespace

std::string short_axis_name(const RunRow& run, std::string_view axis) {
  if (axis == jdk_axis()) return "JDK";
  std::size_t dot = axis.rfind('.');
  while (dot != std::string_view::npos && dot > 0 && (dot = axis.rfind('.', dot - 1)) != std::string_view::npos) {
    const auto ends_alike = [&](const std::string& column) { return column.ends_with(axis.substr(dot)); };
    if (std::ranges::count_if(run.column_names(), ends_alike) == 1) return std::string(axis.substr(dot + 1));
  }
  return std::string(axis);
}

std::string axis_heading(const RunRow& run, std::string_view axis) {
  std::string heading = short_axis_name(run, axis);
  if (std::ranges::all_of(heading, absl::ascii_islower)) heading[0] = absl::ascii_toupper(heading[0]);
  return heading;
}

std::string axis_names(const RunRow& run, std::span<const std::string> axes) {
  return name_each(axes, [&](const std::string& axis) { return short_axis_name(run, axis); });
}

std::string axis_value(const RunRow& run, std::string_view axis) {
  if (axis != collector_axis()) return readable_value(run, axis);
  return run.axis(axis).empty() ? "unknown" : std::string(run.collector()->title);
}

std::string axis_values(const RunRow& run, std::span<const std::string> axes) {
  return name_each(axes,
                   [&](const std::string& axis) { return (axis == jdk_axis() ? "JDK " : "") + axis_value(run, axis); });
}

std::string setting_name(const RunRow& run, std::span<const std::string> axes) {
  return name_each(axes, [&](const std::string& axis) {
    const std::string value = axis_value(run, axis);
    const bool is_word = absl::ascii_isalpha(value.front()) && value != "true" && value != "false";
    return is_word ? value : short_axis_name(run, axis) + ' ' + value;
  });
}

}  // namespace gcsim
