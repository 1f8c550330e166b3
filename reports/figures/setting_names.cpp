#include "reports/figures/setting_names.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "reports/readable.h"
#include "reports/tables/runs_view.h"

namespace gcsim {
namespace {

template <class Name>
std::string listed(std::span<const std::string> axes, Name name) {
  std::string text;
  for (const std::string& axis : axes) text += (&axis == axes.data() ? "" : ", ") + name(axis);
  return text;
}

}  // namespace

std::string short_axis_name(std::string_view axis) {
  const std::size_t last = axis.rfind('.');
  if (last == std::string_view::npos || last == 0) return std::string(axis);
  return std::string(axis.substr(axis.rfind('.', last - 1) + 1));
}

std::string axis_names(std::span<const std::string> axes) { return listed(axes, short_axis_name); }

std::string axis_value(const CsvRow& run, std::string_view axis) {
  const std::string_view value = run.text(axis);
  return std::string(axis == "collector" && !value.empty() ? title_of(collector_of(run)) : value);
}

std::string axis_values(const CsvRow& run, std::span<const std::string> axes) {
  return listed(axes, [&](const std::string& axis) { return axis_value(run, axis); });
}

std::string setting_name(const CsvRow& run, std::span<const std::string> axes) {
  return listed(axes, [&](const std::string& axis) {
    const std::string value = axis_value(run, axis);
    const bool is_word = !value.empty() && absl::ascii_isalpha(value.front()) && value != "true" && value != "false";
    return is_word ? value : short_axis_name(axis) + ' ' + value;
  });
}

}  // namespace gcsim
