#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace gcsim {

// None unless all of the text is one such number.
template <class Number>
std::optional<Number> to_number(std::string_view text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional{value} : std::nullopt;
}

}  // namespace gcsim
