#include "sim/system/json/quantities.h"

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <span>

#include <absl/numeric/int128.h>
#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/base/java_size.h"

namespace gcsim {
namespace {

struct Unit {
  std::uint64_t factor;
  std::array<std::string_view, 3> names;  // Times are written with the first.
};

constexpr std::array kSizeUnits{Unit{1ULL << 40, {"t", "tb", "tib"}}, Unit{1ULL << 30, {"g", "gb", "gib"}},
                                Unit{1ULL << 20, {"m", "mb", "mib"}}, Unit{1ULL << 10, {"k", "kb", "kib"}},
                                Unit{1, {"", "b", "bytes"}}};
constexpr std::array kTimeUnits{Unit{3'600'000'000'000'000, {"h", "hour", "hours"}},
                                Unit{60'000'000'000'000, {"min", "minute", "minutes"}},
                                Unit{1'000'000'000'000, {"s", "sec", "seconds"}},
                                Unit{1'000'000'000, {"ms", "msec", "milliseconds"}},
                                Unit{1'000'000, {"us", "µs", "μs"}},
                                Unit{1'000, {"ns", "nsec", "nanoseconds"}},
                                Unit{1, {"ps", "psec", "picoseconds"}}};

// Decimal fractions are kept as whole numbers, so that 0.1s is exact.
std::optional<std::uint64_t> parse_quantity(std::string_view given, std::span<const Unit> units) {
  constexpr std::size_t kMostDigits = 20;
  std::string text(given);
  absl::StripAsciiWhitespace(&text);
  const std::string number = text.substr(0, text.find_first_not_of("0123456789."));
  const std::string name = absl::AsciiStrToLower(absl::StripLeadingAsciiWhitespace(text.substr(number.size())));
  const auto unit = std::ranges::find_if(units, [&](const Unit& u) { return std::ranges::count(u.names, name) > 0; });
  const auto points = static_cast<std::size_t>(std::ranges::count(number, '.'));
  if (unit == units.end() || points > 1 || number.size() == points || number.size() > kMostDigits) return std::nullopt;

  absl::uint128 digits = 0;
  absl::uint128 scale = 1;
  bool in_fraction = false;
  for (const char c : number) {
    if (in_fraction) scale *= 10;
    in_fraction = in_fraction || c == '.';
    if (c != '.') digits = digits * 10 + (c - '0');
  }
  const absl::uint128 value = digits * unit->factor / scale;
  if (value > std::numeric_limits<std::uint64_t>::max()) return std::nullopt;
  return static_cast<std::uint64_t>(value);
}

}  // namespace

Bytes parse_size(std::string_view text) {
  if (const auto count = parse_quantity(text, kSizeUnits)) return {*count};
  throw InputError(fmt::format(R"(expected a size such as 4096, "64k" or "1.5g", not "{:.60}")", text));
}

Picoseconds parse_time(std::string_view text) {
  if (text == "0") return {};
  if (const auto count = parse_quantity(text, kTimeUnits)) return {*count};
  throw InputError(
      fmt::format(R"(expected a time with its unit, such as "50ns", "20ms" or "1.5s", not "{:.60}")", text));
}

std::string spell(Bytes size) { return java_size(size); }

std::string spell(Picoseconds time) {
  if (time.count == 0) return "0";
  const Unit& unit = *std::ranges::find_if(kTimeUnits, [&](const Unit& u) { return time.count % u.factor == 0; });
  return fmt::format("{}{}", time.count / unit.factor, unit.names[0]);
}

std::string spell(Duration time) { return spell(to_picoseconds(time)); }

}  // namespace gcsim
