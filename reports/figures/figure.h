#pragma once

// A figure, declared as data. Any text in it may be a user's. docs/reports.md describes the files that it becomes.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace gcsim {

struct Extent {
  double low = 0;
  double high = 0;

  friend bool operator==(Extent, Extent) = default;
};

constexpr Extent hull(Extent a, Extent b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }

struct Point {
  double x = 0;
  double y = 0;
  std::optional<Extent> error{};  // Of y.
};

// Pens differ in dashes, width and symbol, and fills in lightness, so that none needs its colour.
enum class Pen : std::uint8_t { black, orange, blue, green, purple, grey };
inline constexpr std::size_t kPenCount = 6;
enum class Fill : std::uint8_t { pale, light, medium, strong, dark, amber };

enum class Mark : std::uint8_t { line, steps, points, line_and_points };

// Its points are in the order of x. There can be any number: they are thinned for drawing.
struct Curve {
  std::string title;  // For the key. Empty for no entry.
  Mark mark = Mark::line;
  Pen pen = Pen::black;
  std::vector<Point> points{};
};

struct Box {
  Extent x;
  std::optional<Extent> y{};  // Without one, the panel's whole height.
};

// Drawn in order, behind the curves. thinning.h makes them from long series.
struct Boxes {
  std::string title;
  Fill fill = Fill::light;
  std::vector<Box> boxes{};
  bool outlined = false;  // In white, to part neighbours.
};

// Centred on its place.
struct Label {
  double x = 0;
  double y = 0;
  std::string text;
  bool white = false;
};

// Panels whose axes have the same label get one range, which covers what each asks for.
struct PlotAxis {
  std::string label;
  bool logarithmic = false;     // Values that are not positive are left out.
  std::optional<double> min{};  // By default 0, or the least value if that is negative or the axis is logarithmic.
  std::optional<double> max{};
  bool whole = false;                     // No tick stands between two whole numbers.
  std::vector<std::string> categories{};  // Names for the values 0, 1, 2 and so on, from the left or from the top.
  std::vector<double> ticks{};            // In place of evenly spaced ones, if there is room. In order.
};

struct Panel {
  std::string title{};
  PlotAxis x;
  PlotAxis y;
  std::vector<Curve> curves{};
  std::vector<Boxes> boxes{};
  std::vector<Label> labels{};
  double height = 72;  // In points.
  // Whole sentences. A figure has each once, however many of its panels do.
  std::vector<std::string> caption{};  // On the parts that not every such panel has.
  std::vector<std::string> notes{};    // On what was left out, for the foot of the figure.
};

// One column wide. Its panels stand one above the other, under one key.
struct Figure {
  std::string name;  // Of its files: letters, digits and hyphens.
  std::string title;
  std::string caption;
  std::vector<Panel> panels{};
  std::vector<std::string> notes{};  // Drawn at its foot, so that they go wherever the figure does.
  bool shows_times = false;          // Of a collector's work, which follow from the costs.
};

// Curves that are alike but for their titles take the pens in turn.
constexpr Pen nth_pen(std::size_t index) { return static_cast<Pen>(index % kPenCount); }

}  // namespace gcsim
