#include "sim/logs/parse/decorations.h"

#include <algorithm>
#include <array>

#include "sim/logs/parse/log_cursor.h"

namespace gcsim {
namespace {

using namespace std::chrono_literals;

constexpr auto kLevels = std::to_array<std::string_view>({"info", "debug", "trace", "warning", "error"});

// They come in a fixed order, in which `timenanos` stands after the other clocks and before `uptimenanos`.
void read_decoration(std::string_view text, DecoratedLine& line) {
  constexpr Duration kLongestUptime = 24h * 366 * 10;  // Anything later is a time since 1970.
  text = text.substr(0, text.find_last_not_of(' ') + 1);
  line.has_tags = line.has_level;
  line.has_level = line.has_level || std::ranges::count(kLevels, text) > 0;
  line.has_gc_tag = line.has_gc_tag || text == "gc" || text.starts_with("gc,");
  LogCursor cursor(text);
  if (const std::optional<Duration> date = cursor.date()) line.stamp.date = date;

  const std::string_view unit = text.ends_with("ms") ? "ms" : text.ends_with("ns") ? "ns" : "s";
  const std::optional<Duration> time = cursor.time(unit == "ms" ? 1ms : unit == "ns" ? 1ns : Duration{1s});
  if (!time || cursor.rest() != unit) return;
  if (*time > kLongestUptime) {
    line.stamp.date = time;
  } else if (!line.stamp.uptime || line.clock_has_no_origin) {
    line.clock_has_no_origin = unit == "ns" && !line.stamp.uptime;
    line.stamp.uptime = time;
  }
}

// Takes brackets that touch each other off the start of the text.
DecoratedLine take_brackets(std::string_view& text) {
  DecoratedLine line;
  while (text.starts_with('[')) {
    const auto is_bracket = [](char c) { return c == '[' || c == ']'; };
    const auto close = static_cast<std::size_t>(std::find_if(text.begin() + 1, text.end(), is_bracket) - text.begin());
    const bool closed = close < text.size() && text[close] == ']';
    if (closed) read_decoration(text.substr(1, close - 1), line);
    text.remove_prefix(closed ? close + 1 : close);
  }
  line.message = text.substr(std::min(text.find_first_not_of(' '), text.size()));
  return line;
}

int likelihood(const DecoratedLine& line) {
  return (line.has_gc_tag ? 8 : 0) + (line.stamp.uptime ? 4 : 0) + (line.stamp.date ? 2 : 0) + (line.has_level ? 1 : 0);
}

// Where the number stands, if the line has one.
std::size_t take_number(std::string_view line, std::optional<std::uint64_t>& number, std::string_view& message) {
  const std::size_t place = line.find("GC(");
  if (place == std::string_view::npos) return std::string_view::npos;
  LogCursor cursor(line.substr(place + 3));
  const std::optional<std::uint64_t> found = cursor.whole();
  if (!found || !cursor.take(") ")) return std::string_view::npos;
  cursor.skip_blanks();
  number = found;
  message = cursor.rest();
  return place;
}

}  // namespace

DecoratedLine read_decorations(std::string_view line) {
  constexpr std::size_t kLongestPrefix = 1000;
  std::optional<std::uint64_t> number;
  std::string_view message;
  const std::size_t before_number = take_number(line, number, message);
  const std::size_t last_start = std::min(before_number, kLongestPrefix);

  DecoratedLine best{.message = line};
  std::string_view rest = line;
  for (std::size_t open = rest.find('[');
       open != std::string_view::npos && line.size() - rest.size() + open < last_start; open = rest.find('[')) {
    rest.remove_prefix(open);
    const DecoratedLine found = take_brackets(rest);
    if (likelihood(found) >= std::max(likelihood(best), 1)) best = found;
    if (found.has_gc_tag && found.has_time()) break;
  }
  if (number) {
    best.number = number;
    best.message = message;
  }
  return best;
}

}  // namespace gcsim
