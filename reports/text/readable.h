#pragma once

// Figures and lists for people to read. Tables never use these.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/base/units.h"

namespace gcsim {

inline constexpr double kBytesPerMegabyte = 1024 * 1024;
inline constexpr double kNanosPerMillisecond = 1e6;
inline constexpr double kNanosPerSecond = 1e9;

// To about three digits: "18.8 MB", "1.25 s", "72", "3.4". A megabyte is 1024 × 1024 bytes, as in a GC log.
std::string readable_size(double bytes);
std::string readable_bytes(Bytes size);
std::string readable_time(double nanoseconds);
std::string readable_duration(Duration time);
std::string readable_number(double value);

// "1 run", "27 runs"
std::string counted(std::uint64_t count, std::string_view noun);

// "a, b and c"
std::string readable_list(std::span<const std::string> items, std::string_view conjunction = "and");

// "a; b; and 3 more in the tables"
std::string shortened_list(std::vector<std::string> items);

// Lines of cells, padded into columns. The first `left_columns` are flush left and the rest flush right.
std::string aligned(const std::vector<std::vector<std::string>>& lines, std::size_t left_columns);

// Broken at blanks into lines that by default fit a terminal. All but the first are indented.
std::string wrapped(std::string text, std::string_view indent = "", std::size_t width = 100);

}  // namespace gcsim
