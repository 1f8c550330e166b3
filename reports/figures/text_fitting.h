#pragma once

// Makes text fit a figure. Widths are in points.

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gcsim {

inline constexpr double kFontSize = 8;

// An estimate, for Helvetica.
double text_width(std::string_view text);

// With "..." in place of as much of its middle as does not fit.
std::string shortened(std::string_view text, double width);

// The same for each name, but so that those which differ still do.
std::vector<std::string> shortened_apart(std::span<const std::string> names, double width);

// Broken at blanks. A word that is too wide is shortened, and so is the last of `most_lines`.
std::vector<std::string> lines_of(std::string_view text, double width, std::size_t most_lines);

}  // namespace gcsim
