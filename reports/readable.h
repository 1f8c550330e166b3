#pragma once

// Figures and lists for people to read. Tables never use these.

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gcsim {

// To about three digits: "18.8 MB", "1.25 s", "72", "3.4". A megabyte is 1024 × 1024 bytes, as in a GC log.
std::string readable_size(double bytes);
std::string readable_time(double nanoseconds);
std::string readable_number(double value);

// "a, b and c"
std::string readable_list(std::span<const std::string> items);

// Lines of cells, padded into columns. The first `left_columns` are flush left and the rest flush right.
std::string aligned(const std::vector<std::vector<std::string>>& lines, std::size_t left_columns);

// Quoted, so that a POSIX shell takes it for one word and expands nothing.
std::string shell_word(const std::string& text);

// Broken at blanks into lines that fit a terminal. All but the first are indented.
std::string wrapped(std::string text, std::string_view indent = "");

}  // namespace gcsim
