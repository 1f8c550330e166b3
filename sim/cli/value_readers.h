#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gcsim {

// Takes one value from the command line. An InputError that it throws gets the option's name in front.
using ValueReader = std::function<void(const std::string& value)>;

ValueReader into(std::string& target);
ValueReader into(std::optional<std::string>& target);
ValueReader into(std::vector<std::string>& target);
std::uint64_t parse_whole_number(std::string_view text, std::uint64_t min, std::uint64_t max);
double parse_real_number(std::string_view text, double min, double max);
std::vector<std::string> split_at_commas(std::string_view list);
// "10,50,90", where an item may also be a range such as "0-100". No weight comes twice.
std::vector<std::uint64_t> parse_weights(const std::string& list);

// For an unsigned number of any width, or an optional one.
template <class Number>
ValueReader whole_number_into(Number& target, std::uint64_t min, std::uint64_t max) {
  return [&target, min, max](const std::string& value) { target = parse_whole_number(value, min, max); };
}

}  // namespace gcsim
