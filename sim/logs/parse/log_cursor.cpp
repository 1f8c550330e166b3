#include "sim/logs/parse/log_cursor.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <string>
#include <utility>

#include "sim/system/words.h"

namespace gcsim {
namespace {

using namespace std::chrono_literals;

// As with sizes, larger figures are damage.
constexpr std::uint64_t kLargestCount = 1ULL << 50;
constexpr Duration kLongestTime = 24h * 366 * 100;

GcCause cause_named(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, GcCause>, 2> kOtherNames{{
      {"System", GcCause::system_gc},
      {"Metadata GC Clear Soft References", GcCause::last_ditch},
  }};
  for (auto cause = GcCause::allocation_failure; cause != GcCause::other;
       cause = static_cast<GcCause>(static_cast<int>(cause) + 1)) {
    if (name == name_of(cause)) return cause;
  }
  for (const auto& [other_name, cause] : kOtherNames) {
    if (name == other_name) return cause;
  }
  return GcCause::other;
}

}  // namespace

bool LogCursor::at_end_of_message() const {
  const std::size_t next = rest_.find_first_not_of(' ');
  return next == std::string_view::npos || std::string_view("\"\\\t").find(rest_[next]) != std::string_view::npos;
}

bool LogCursor::skip_past(std::string_view word) {
  constexpr std::size_t kSoon = 500;
  const std::size_t place = rest_.substr(0, kSoon).find(word);
  if (place == std::string_view::npos) return false;
  skip(place + word.size());
  return true;
}

std::optional<std::uint64_t> LogCursor::whole() {
  std::uint64_t value = 0;
  std::size_t length = 0;
  for (; length < rest_.size() && is_digit(rest_[length]) && value <= kLargestCount; ++length) {
    value = value * 10 + static_cast<unsigned>(rest_[length] - '0');
  }
  if (length == 0 || value > kLargestCount) return std::nullopt;
  skip(length);
  return value;
}

std::optional<Duration> LogCursor::time(Duration unit) {
  LogCursor ahead = *this;
  const std::optional<std::uint64_t> units = ahead.whole();
  if (!units || std::cmp_greater(*units, kLongestTime / unit)) return std::nullopt;
  Duration time = unit * static_cast<Duration::rep>(*units);
  std::string_view& text = ahead.rest_;
  if (text.size() > 1 && (text[0] == '.' || text[0] == ',') && is_digit(text[1])) {
    for (text.remove_prefix(1); !text.empty() && is_digit(text[0]); text.remove_prefix(1)) {
      unit /= 10;
      time += unit * (text[0] - '0');
    }
  }
  *this = ahead;
  return time;
}

std::optional<float> LogCursor::real() {
  std::string number(rest_.substr(0, rest_.find_first_not_of("0123456789.,")));
  std::ranges::replace(number, ',', '.');
  float value = 0;
  if (std::from_chars(number.data(), number.data() + number.size(), value).ec != std::errc{}) return std::nullopt;
  skip(number.size());
  return value;
}

std::optional<Duration> LogCursor::date() {
  constexpr std::string_view kShape = "0000-00-00T00:00:00.000+0000";
  const std::string_view text = rest_.substr(0, kShape.size());
  const auto fits = [](char c, char shape) {
    return shape == '0' ? is_digit(c) : c == shape || (shape == '+' && c == '-') || (shape == '.' && c == ',');
  };
  if (!std::ranges::equal(text, kShape, fits)) return std::nullopt;
  const auto field = [&](std::size_t place, std::size_t length) {
    return static_cast<int>(LogCursor(text.substr(place, length)).whole().value_or(0));
  };
  const int year = field(0, 4);
  if (year < 1970 || year > 2100) return std::nullopt;
  const std::chrono::sys_days day = std::chrono::year{year} / std::clamp(field(5, 2), 1, 12) / field(8, 2);
  const Duration zone = 1h * field(24, 2) + 1min * field(26, 2);
  skip(kShape.size());
  return day.time_since_epoch() + 1h * field(11, 2) + 1min * field(14, 2) + 1s * field(17, 2) + 1ms * field(20, 3) +
         (text[23] == '-' ? zone : -zone);
}

std::optional<Bytes> LogCursor::size() {
  LogCursor ahead = *this;
  const std::optional<std::uint64_t> count = ahead.whole();
  const Bytes unit = ahead.take("K") ? kKiB : ahead.take("M") ? kMiB : ahead.take("G") ? kGiB : Bytes{};
  if (!count || unit == Bytes{} || *count > kLargestLoggedSize / unit) return std::nullopt;
  *this = ahead;
  return *count * unit;
}

std::optional<Bytes> LogCursor::rounded_size() {
  LogCursor ahead = *this;
  const std::optional<Duration> tenths = ahead.time(Duration{10});
  const std::size_t power = ahead.at_end() ? std::string_view::npos : std::string_view("BKMG").find(ahead.rest_[0]);
  if (!tenths || power == std::string_view::npos) return std::nullopt;
  const Bytes unit{1ULL << (10 * power)};
  const auto count = static_cast<std::uint64_t>(tenths->count());
  if (count / 10 > kLargestLoggedSize / unit) return std::nullopt;
  rest_ = ahead.rest_.substr(1);
  return count * unit / 10;
}

std::optional<JdkRange> LogCursor::version() {
  LogCursor ahead = *this;
  const bool old_style = ahead.take("1.");
  const std::uint64_t major = ahead.whole().value_or(0);
  if (major == 0 || major >= JdkRange::kNoLatest) return std::nullopt;
  const bool has_update = ahead.take(".") && ahead.whole() && ahead.take(old_style ? "_" : ".");
  const auto update = static_cast<unsigned>(has_update ? ahead.whole().value_or(0) : 0);
  *this = ahead;
  return JdkRange{static_cast<unsigned>(major), static_cast<unsigned>(major), update};
}

std::optional<Occupancy> LogCursor::occupancy() {
  LogCursor ahead = *this;
  const std::optional<Bytes> used = ahead.size();
  const std::optional<Bytes> capacity = used && ahead.take("(") ? ahead.size() : std::nullopt;
  if (!used || !capacity || !ahead.take(")")) return std::nullopt;
  *this = ahead;
  return Occupancy{*used, *capacity};
}

std::optional<OccupancyChange> LogCursor::change() {
  LogCursor ahead = *this;
  const std::optional<Bytes> before = ahead.size();
  if (!before || (ahead.take("(") && !(ahead.size() && ahead.take(")"))) || !ahead.take("->")) return std::nullopt;
  const std::optional<Occupancy> after = ahead.occupancy();
  if (!after) return std::nullopt;
  *this = ahead;
  return OccupancyChange{*before, after->used, after->capacity};
}

std::optional<GcCause> LogCursor::cause() {
  LogCursor ahead = *this;
  ahead.skip_blanks();
  if (!ahead.take("(")) return std::nullopt;
  const std::string_view text = ahead.rest();
  if (!ahead.take("System.gc())") && !ahead.skip_past(")")) return std::nullopt;
  *this = ahead;
  return cause_named(text.substr(0, text.size() - rest_.size() - 1));
}

}  // namespace gcsim
