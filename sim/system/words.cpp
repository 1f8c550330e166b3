#include "sim/system/words.h"

#include <algorithm>
#include <charconv>

#include <absl/strings/escaping.h>
#include <absl/strings/match.h>
#include <fmt/format.h>

#include "model/base/input_error.h"

namespace gcsim {

std::string_view WordCursor::next() {
  constexpr auto kIsBlank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  const auto* const begin = std::find_if_not(rest_.begin(), rest_.end(), kIsBlank);
  const auto* const end = std::find_if(begin, rest_.end(), kIsBlank);
  rest_ = {end, rest_.end()};
  return {begin, end};
}

void WordCursor::expect_end() {
  if (const std::string_view extra = next(); !extra.empty()) {
    throw InputError(fmt::format("expected the end of the line, but found {}", describe_word(extra)));
  }
}

bool same_word(std::string_view a, std::string_view b) {
  return a.size() == b.size() && absl::EqualsIgnoreCase({a.data(), a.size()}, {b.data(), b.size()});
}

std::uint64_t parse_number(std::string_view word, std::string_view field, std::uint64_t max) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error != std::errc{} || end != word.data() + word.size() || value > max) {
    throw InputError(
        fmt::format("expected {}, a whole number from 0 to {}, but found {}", field, max, describe_word(word)));
  }
  return value;
}

std::string describe_word(std::string_view word) {
  constexpr std::size_t kMaxShown = 32;
  if (word.empty()) return "the end of the line";
  const std::string shown = absl::CHexEscape(std::string{word.substr(0, kMaxShown)});
  return fmt::format("'{}{}'", shown, word.size() > kMaxShown ? "..." : "");
}

bool has_lone_carriage_return(std::string_view line) {
  return line.find_first_not_of(" \t\r\n", line.find('\r')) != std::string_view::npos;
}

std::string_view take_until_carriage_return(std::string_view& line) {
  const std::string_view part = line.substr(0, line.find('\r'));
  line.remove_prefix(std::min(line.find_first_not_of("\r\n", part.size()), line.size()));
  return part;
}

}  // namespace gcsim
