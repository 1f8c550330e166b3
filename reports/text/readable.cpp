#include "reports/text/readable.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace gcsim {
namespace {

std::string scaled(double value, double step, std::initializer_list<std::string_view> units) {
  const auto* unit = units.begin();
  for (; std::abs(value) >= step && unit + 1 != units.end(); ++unit) value /= step;
  return fmt::format("{} {}", readable_number(value), *unit);
}

}  // namespace

std::string readable_size(double bytes) { return scaled(bytes, 1024, {"bytes", "KB", "MB", "GB", "TB"}); }
std::string readable_bytes(Bytes size) { return readable_size(as_number(size)); }
std::string readable_time(double nanoseconds) { return scaled(nanoseconds, 1000, {"ns", "us", "ms", "s"}); }
std::string readable_duration(Duration time) { return readable_time(static_cast<double>(time.count())); }

std::string readable_number(double value) {
  return std::abs(value) >= 100 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string readable_list(std::span<const std::string> items, std::string_view conjunction) {
  if (items.size() < 2) return items.empty() ? "" : items.front();
  return fmt::format("{} {} {}", fmt::join(items.first(items.size() - 1), ", "), conjunction, items.back());
}

std::string shortened_list(std::vector<std::string> items) {
  constexpr std::size_t kMostListed = 8;
  if (const std::size_t count = items.size(); count > kMostListed) {
    items.resize(kMostListed);
    items.push_back(fmt::format("and {} more in the tables", count - kMostListed));
  }
  return fmt::to_string(fmt::join(items, "; "));
}

std::string aligned(const std::vector<std::vector<std::string>>& lines, std::size_t left_columns) {
  std::vector<std::size_t> widths;
  for (const auto& cells : lines) {
    widths.resize(std::max(widths.size(), cells.size()));
    for (std::size_t i = 0; i < cells.size(); ++i) widths[i] = std::max(widths[i], cells[i].size());
  }
  std::string text;
  for (const auto& cells : lines) {
    std::string line;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      line += i < left_columns ? fmt::format("{:<{}}  ", cells[i], widths[i])
                               : fmt::format("{:>{}}  ", cells[i], widths[i]);
    }
    text += line.erase(line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

std::string wrapped(std::string text, std::string_view indent, std::size_t width) {
  for (std::size_t start = 0; text.size() - start > width;) {
    const std::size_t blank = text.rfind(' ', start + width);
    if (blank == std::string::npos || blank < start + indent.size()) break;
    text[blank] = '\n';
    start = blank + 1;
    text.insert(start, indent);
  }
  return text + '\n';
}

}  // namespace gcsim
