#include "sim/cli/value_readers.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/base/lists.h"
#include "reports/text/to_number.h"

namespace gcsim {
namespace {

template <class Number>
Number parse_in_range(std::string_view text, Number min, Number max, std::string_view expected) {
  if (const std::optional<Number> value = to_number<Number>(text); value && *value >= min && *value <= max)
    return *value;
  throw InputError(fmt::format("expected {} from {} to {}, not \"{}\"", expected, min, max, text));
}

}  // namespace

ValueReader into(std::string& target) {
  return [&target](const std::string& value) { target = value; };
}

ValueReader into(std::optional<std::string>& target) {
  return [&target](const std::string& value) { target = value; };
}

ValueReader into(std::vector<std::string>& target) {
  return [&target](const std::string& value) { target.push_back(value); };
}

std::uint64_t parse_whole_number(std::string_view text, std::uint64_t min, std::uint64_t max) {
  return parse_in_range(text, min, max, "a whole number");
}

double parse_real_number(std::string_view text, double min, double max) {
  return parse_in_range(text, min, max, "a number");
}

std::vector<std::string> split_at_commas(std::string_view list) {
  std::vector<std::string> items = absl::StrSplit(std::string(list), ',');
  for (std::string& item : items) absl::StripAsciiWhitespace(&item);
  return items;
}

std::vector<std::uint64_t> parse_weights(const std::string& list) {
  std::vector<std::uint64_t> weights;
  for (const std::string& item : split_at_commas(list)) {
    const std::size_t dash = item.find('-', 1);
    std::uint64_t weight = parse_whole_number(item.substr(0, dash), 0, 100);
    const std::uint64_t last =
        dash == std::string::npos ? weight : parse_whole_number(item.substr(dash + 1), weight, 100);
    while (weight <= last) add_once(weights, weight++);
  }
  return weights;
}

}  // namespace gcsim
