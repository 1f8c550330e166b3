#pragma once

// A column of print cannot show 100,000 values apart. These keep what it can show, and always the peaks.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reports/figures/figure.h"

namespace gcsim {

// How many slices of x a figure tells apart. Each is about a point wide.
inline constexpr std::size_t kSlices = 240;

inline constexpr std::string_view kThinnedNote = "Long series are thinned, and keep their peaks.";

// The ends, and the lowest and the highest point of each slice.
std::vector<Point> thin_line(std::span<const Point> points, bool logarithmic_x = false);

// Thinned, a long sawtooth is a solid block that hides all behind it. These leave one of its edges, the lowest or the
// highest point of each slice, and say so in the title. They leave a short curve as it is.
Curve lower_edge(Curve curve);
Curve upper_edge(Curve curve);

// The highest point in each cell of a grid whose cells are about the size of a symbol.
std::vector<Point> thin_scatter(std::span<const Point> points, bool logarithmic_x, bool logarithmic_y);

// Bars from 0, for values at whole numbers of x. Those in one slice become the tallest of them.
std::vector<Box> bars(std::span<const Point> points);

// Adds those bars to the panel, with a note if some stand for several.
void add_bars(Panel& panel, std::string title, Fill fill, std::span<const Point> points);

// Bands of the panel's height, over these whole numbers of x. Neighbours, and those closer than a slice, are joined.
std::vector<Box> bands(std::span<const double> places);

// At most `count` of the indices below `size`, evenly spread, with the first and the last.
std::vector<std::size_t> spread_indices(std::size_t size, std::size_t count);

}  // namespace gcsim
