#include "reports/page/display_table.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace gcsim {
namespace {

// The same for a whole column, so that its points line up: three digits of its largest value, and none for counts.
int decimals_for(std::span<const Estimate> values, double unit) {
  double largest = 0;
  bool all_whole = true;
  for (const Estimate& value : values) {
    const double mean = value.mean.value_or(0) / unit;
    largest = std::max(largest, std::abs(mean));
    all_whole = all_whole && mean == std::round(mean) && value.low == value.high;
  }
  return all_whole || largest == 0 ? 0 : std::clamp(2 - static_cast<int>(std::floor(std::log10(largest))), 1, 6);
}

}  // namespace

void DisplayTable::add_labels(std::string heading, std::span<const std::string> values) {
  headings.push_back(std::move(heading));
  ++label_columns;
  rows.resize(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) rows[i].push_back({values[i]});
}

void DisplayTable::add_numbers(const NumberHeading& heading, std::span<const Estimate> values) {
  const auto counts = [&](const Estimate& value) { return value.mean && (!heading.only_if_any || *value.mean != 0); };
  if (std::ranges::none_of(values, counts)) return;
  const int decimals = decimals_for(values, heading.unit);
  const auto spell = [&](double value) {
    const std::string text = fmt::format("{:.{}f}", value / heading.unit, decimals);
    return text.find_first_not_of("-0.") == std::string::npos ? text.substr(text.find('0')) : text;
  };
  const bool varies = std::ranges::any_of(values, [](const Estimate& value) { return value.low != value.high; });
  headings.emplace_back(heading.text);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto& [count, mean, deviation, low, high] = values[i];
    rows[i].push_back({mean ? spell(*mean) : "", varies && mean && high ? spell(*high - *mean) : ""});
  }
}

void DisplayTable::add_remarks(std::string_view heading, std::span<const std::string> remarks) {
  if (std::ranges::all_of(remarks, &std::string::empty)) return;
  headings.emplace_back(heading);
  for (std::size_t i = 0; i < remarks.size(); ++i) rows[i].push_back({remarks[i]});
}

std::string DisplayTable::note_on_cut(std::size_t most_rows) const {
  if (rows.size() <= most_rows) return "";
  return fmt::format("These are only the first {} of {} rows; {} has all.", most_rows, rows.size(), source);
}

}  // namespace gcsim
