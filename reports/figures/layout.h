#pragma once

// Where everything in a figure goes. gnuplot would place things differently in a PDF and in an SVG, and would not line
// panels up. Lengths are in points, from the top left corner.

#include <string>
#include <vector>

#include "reports/figures/figure.h"
#include "reports/figures/text_fitting.h"

namespace gcsim {

// A column of the two-column formats of ACM and IEEE is 3.3 to 3.5 inches wide.
inline constexpr double kFigureWidth = 240;
inline constexpr double kLineHeight = 10;
inline constexpr double kKeySampleWidth = 19;
inline constexpr double kNoteFontSize = 7;
inline constexpr double kNoteLineHeight = 8.5;

struct Tick {
  double place = 0;
  std::string text;
};

struct Scale {
  Extent range;
  double step = 1;                 // Between ticks; on a logarithmic axis, a factor.
  std::vector<Tick> categories{};  // Those that there is room to name.
  bool slanted = false;
};

struct PanelLayout {
  Scale x;
  Scale y;
  bool names_x = true;  // False if the panel below does it for both.
  double top = 0;
  double bottom = 0;
  double x_label_middle = 0;
  std::vector<std::string> title_lines{};  // Above the top.
  double title_left = 0;
};

// A title of the key, with its sample, which is a curve's or else some boxes'.
struct KeyEntry {
  std::string title;
  const Curve* curve = nullptr;
  const Boxes* boxes = nullptr;
  double left = 0;
  double middle = 0;
};

struct FigureLayout {
  double height = 0;
  double left = 0;  // Of every panel.
  double right = 0;
  std::vector<KeyEntry> key;
  std::vector<PanelLayout> panels;
  std::vector<std::string> note_lines;
  double notes_top = 0;
};

// The layout points into the figure.
FigureLayout lay_out(const Figure& figure);

}  // namespace gcsim
