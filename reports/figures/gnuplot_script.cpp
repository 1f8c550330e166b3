#include "reports/figures/gnuplot_script.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reports/figures/layout.h"
#include "reports/figures/thinning.h"

namespace gcsim {
namespace {

constexpr std::string_view kPreamble =
    R"(# Run `gnuplot {name}.gp` in this folder to draw {name}.pdf and {name}.svg from {name}.dat.
reset
set encoding utf8
data = "{name}.dat"

# Lengths are in points, from the top left corner.
width = {width:.1f}
height = {height:.1f}
across(points) = points / width
down(points) = 1 - points / height

# Pens.
set style line 1 linecolor rgb "#111111" linewidth 0.9 pointtype 6 pointsize 0.42
set style line 2 linecolor rgb "#e06c10" linewidth 1.7 pointtype 9 pointsize 0.5
set style line 3 linecolor rgb "#0b5fa5" linewidth 1.0 pointtype 4 pointsize 0.42 dashtype (4, 2.5)
set style line 4 linecolor rgb "#00805e" linewidth 1.2 pointtype 2 pointsize 0.45 dashtype (1, 2)
set style line 5 linecolor rgb "#a8508b" linewidth 1.0 pointtype 13 pointsize 0.5 dashtype (6, 2, 1, 2)
set style line 6 linecolor rgb "#9a9a9a" linewidth 0.6 pointtype 1 pointsize 0.45
# Fills.
set style line 11 linecolor rgb "#e8ebef" linewidth 0.5
set style line 12 linecolor rgb "#f8c995" linewidth 0.5
set style line 13 linecolor rgb "#90b2d1" linewidth 0.5
set style line 14 linecolor rgb "#b8480c" linewidth 0.5
set style line 15 linecolor rgb "#1b2a3a" linewidth 0.5
set style line 16 linecolor rgb "#ec9140" linewidth 0.5

set tics out nomirror scale 0.4, 0.2
set border 3 front linewidth 0.5
set key reverse Left samplen 1.6
set lmargin at screen across({left:.1f})
set rmargin at screen across({right:.1f})

do for [format in "pdf svg"] {{
  if (format eq "pdf") {{
    set terminal pdfcairo noenhanced size width / 72, height / 72 font "Helvetica,{font}" \
        fontscale 0.75 linewidth 1.8 dashlength 1.7
  }} else {{
    set terminal svg noenhanced size width, height dynamic font "Helvetica,{font}" background "white"
  }}
  set output "{name}.".format
  set multiplot
)";

constexpr std::string_view kEnding = R"(
  unset multiplot
  unset output
}
)";

bool has_symbols(Mark mark) { return mark == Mark::points || mark == Mark::line_and_points; }

void keep_what_shows(Panel& panel) {
  for (Curve& curve : panel.curves) {
    std::erase_if(curve.points, [](const Point& p) { return !std::isfinite(p.x + p.y); });
    const auto has_no_place = [&](const Point& p) {
      return (panel.x.logarithmic && p.x <= 0) || (panel.y.logarithmic && p.y <= 0);
    };
    if (std::erase_if(curve.points, has_no_place) > 0) {
      panel.notes.emplace_back("Values of 0 have no place on the logarithmic axis.");
    }
    const std::size_t count = curve.points.size();
    curve.points = curve.mark == Mark::points ? thin_scatter(curve.points, panel.x.logarithmic, panel.y.logarithmic)
                                              : thin_line(curve.points, panel.x.logarithmic);
    if (curve.points.size() < count) panel.notes.emplace_back(kThinnedNote);
    if (curve.points.size() == 1 && !has_symbols(curve.mark)) curve.mark = Mark::points;
  }
}

// Listed one by one, because gnuplot 5 and 6 read a series of them differently. A short axis names 2 and 5 too.
std::vector<std::string> logarithmic_ticks(const Scale& scale, bool named) {
  const bool is_short = scale.step == 10 && scale.range.high < 40 * scale.range.low;
  const auto stride = static_cast<int>(std::lround(std::log10(scale.step)));
  std::vector<std::string> ticks;
  for (auto power = static_cast<int>(std::floor(std::log10(scale.range.low))); std::pow(10, power) <= scale.range.high;
       power += stride) {
    for (int factor = 1; factor <= (stride == 1 ? 9 : 1); ++factor) {
      const double place = factor * std::pow(10, power);
      if (place < scale.range.low || place > scale.range.high) continue;
      const bool is_major = factor == 1 || (is_short && (factor == 2 || factor == 5));
      ticks.push_back(fmt::format(R"("{}" {:.9g} {})", is_major && named ? fmt::format("{:.9g}", place) : "", place,
                                  is_major ? 0 : 1));
    }
  }
  return ticks;
}

std::string style_of(const Curve& curve) {
  constexpr std::array<std::string_view, 4> kMarks{"lines", "steps", "points", "linespoints"};
  return fmt::format("with {} linestyle {}", kMarks[static_cast<std::size_t>(curve.mark)],
                     1 + static_cast<int>(curve.pen));
}

std::string style_of(const Boxes& boxes) {
  return fmt::format("with boxxyerror linestyle {} fillstyle solid {}", 11 + static_cast<int>(boxes.fill),
                     boxes.outlined ? R"(border linecolor rgb "white")" : "noborder");
}

class ScriptWriter {
 public:
  explicit ScriptWriter(const Figure& figure) : layout_(lay_out(figure)) {
    source_.script = fmt::format(kPreamble, fmt::arg("name", figure.name), fmt::arg("width", kFigureWidth),
                                 fmt::arg("height", layout_.height), fmt::arg("left", layout_.left),
                                 fmt::arg("right", layout_.right), fmt::arg("font", kFontSize));
    for (std::size_t i = 0; i < figure.panels.size(); ++i) add_panel(figure.panels[i], layout_.panels[i], i == 0);
    source_.script += kEnding;
  }

  GnuplotSource take() { return std::move(source_); }

 private:
  template <class... Values>
  void command(fmt::format_string<Values...> format, Values&&... values) {
    source_.script += "  " + fmt::format(format, std::forward<Values>(values)...) + '\n';
  }

  void set_axis(char name, const PlotAxis& axis, const Scale& scale, bool named) {
    const bool from_top = name == 'y' && !axis.categories.empty();
    command("unset logscale {}", name);
    command("set {}range [{:.9g}:{:.9g}]", name, from_top ? scale.range.high : scale.range.low,
            from_top ? scale.range.low : scale.range.high);
    if (axis.logarithmic) command("set logscale {}", name);
    std::vector<std::string> ticks = axis.logarithmic ? logarithmic_ticks(scale, named) : std::vector<std::string>{};
    for (const Tick& tick : scale.categories) {
      // A tick's text is a format.
      const std::string text = named ? absl::StrReplaceAll(tick.text, {{"%", "%%"}}) : "";
      ticks.push_back(fmt::format("{} {}", gnuplot_string(text), tick.place));
    }
    command("set {}tics {} {} format \"{}\" {}", name, scale.slanted ? "rotate by 60 right" : "norotate autojustify",
            name == 'x' ? "offset 0, 0.3" : "offset 0.5, 0", named ? "%.9g" : "",
            ticks.empty() ? fmt::format("{:g}", scale.step) : fmt::format("({})", fmt::join(ticks, ", ")));
  }

  void set_text(std::string_view text, double left, double middle, std::string_view options) {
    if (text.empty()) return;
    command("set label {} at screen across({:.1f}), down({:.1f}) {}", gnuplot_string(text), left, middle, options);
  }

  void set_texts(const Panel& panel, const PanelLayout& place) {
    command("unset label");
    double line_middle = place.top + 3 - static_cast<double>(place.title_lines.size()) * kLineHeight;
    for (const std::string& line : place.title_lines) {
      set_text(line, place.title_left, line_middle, R"(left font "Helvetica Bold")");
      line_middle += kLineHeight;
    }
    set_text(shortened(panel.y.label, panel.height + 2 * kLineHeight), 6, (place.top + place.bottom) / 2,
             "center rotate by 90");
    const double middle = (layout_.left + layout_.right) / 2;
    if (place.names_x) {
      set_text(shortened(panel.x.label, 2 * (kFigureWidth - middle)), middle, place.x_label_middle, "center");
    }
    for (const Label& label : panel.labels) {
      command("set label {} at {:.9g}, {:.9g} center front{}", gnuplot_string(label.text), label.x, label.y,
              label.white ? R"( textcolor rgb "white")" : "");
    }
  }

  void set_notes() {
    double middle = layout_.notes_top + kNoteLineHeight / 2 - 1;
    for (const std::string& line : layout_.note_lines) {
      set_text(line, 2, middle, fmt::format(R"(left font "Helvetica,{}" textcolor rgb "#4d5763")", kNoteFontSize));
      middle += kNoteLineHeight;
    }
  }

  // Returns the words that select the block.
  std::string begin_block(const Panel& panel, std::string_view title, std::string_view columns) {
    source_.data += fmt::format("{}# Block {}: {} in {}\n# x is {} and y is {}\n# {}\n", blocks_ == 0 ? "" : "\n\n",
                                blocks_, gnuplot_string(title), gnuplot_string(panel.title),
                                gnuplot_string(panel.x.label), gnuplot_string(panel.y.label), columns);
    return fmt::format("data index {}", blocks_++);
  }

  void add_boxes(const Panel& panel, const Boxes& boxes, Extent whole_height, std::vector<std::string>& plots) {
    if (boxes.boxes.empty()) return;
    const std::string block = begin_block(panel, boxes.title, "x_low x_high y_low y_high");
    for (const Box& box : boxes.boxes) {
      const Extent y = box.y.value_or(whole_height);
      source_.data += fmt::format("{:.9g} {:.9g} {:.9g} {:.9g}\n", box.x.low, box.x.high, y.low, y.high);
    }
    plots.push_back(fmt::format("{} using (($1 + $2) / 2):(($3 + $4) / 2):1:2:3:4 {} notitle", block, style_of(boxes)));
  }

  void add_curve(const Panel& panel, const Curve& curve, std::vector<std::string>& plots) {
    if (curve.points.empty()) return;
    const bool has_errors = std::ranges::any_of(curve.points, [](const Point& p) { return p.error.has_value(); });
    const std::string block = begin_block(panel, curve.title, has_errors ? "x y y_low y_high" : "x y");
    for (const Point& point : curve.points) {
      const Extent error = point.error.value_or(Extent{point.y, point.y});
      source_.data += fmt::format("{:.9g} {:.9g}", point.x, point.y);
      source_.data += has_errors ? fmt::format(" {:.9g} {:.9g}\n", error.low, error.high) : "\n";
    }
    if (has_errors) {
      // gnuplot's own error bars blank a disc around each point, and a narrow interval with it.
      plots.push_back(
          fmt::format("{} using 1:3:(0):($4 - $3) with vectors heads size screen across(2.5), 90 fixed linestyle {} "
                      "linewidth 0.6 dashtype solid notitle",
                      block, 1 + static_cast<int>(curve.pen)));
    }
    plots.push_back(fmt::format("{} using 1:2 {} notitle", block, style_of(curve)));
  }

  void add_key(std::vector<std::string>& plots) const {
    for (const KeyEntry& entry : layout_.key) {
      plots.push_back(fmt::format("keyentry {} title {} at screen across({:.1f}), down({:.1f})",
                                  entry.curve != nullptr ? style_of(*entry.curve) : style_of(*entry.boxes),
                                  gnuplot_string(entry.title), entry.left + kKeySampleWidth, entry.middle));
    }
  }

  void add_panel(const Panel& panel, const PanelLayout& place, bool is_first) {
    source_.script += '\n';
    command("set tmargin at screen down({:.1f})", place.top);
    command("set bmargin at screen down({:.1f})", place.bottom);
    set_axis('x', panel.x, place.x, place.names_x);
    set_axis('y', panel.y, place.y, true);
    set_texts(panel, place);
    if (is_first) set_notes();
    std::vector<std::string> plots;
    for (const Boxes& boxes : panel.boxes) add_boxes(panel, boxes, place.y.range, plots);
    // The broad pen goes first, or it would hide a line that it coincides with.
    for (const bool broad : {true, false}) {
      for (const Curve& curve : panel.curves) {
        if ((curve.pen == Pen::orange) == broad) add_curve(panel, curve, plots);
      }
    }
    if (plots.empty()) plots.emplace_back("NaN notitle");
    if (is_first) add_key(plots);
    command("plot {}", fmt::join(plots, ", \\\n       "));
  }

  FigureLayout layout_;
  GnuplotSource source_;
  std::size_t blocks_ = 0;
};

}  // namespace

// gnuplot runs what stands between backquotes, expands @names and counts braces before it reads escapes, so those are
// given in octal. Nothing else is: after "\0", gnuplot 5 reads one digit more than gnuplot 6.
std::string gnuplot_string(std::string_view text) {
  constexpr std::string_view kSpecial = "\\`@{}";
  std::string constant = "\"";
  // Its SVG terminal would pass "&#x" on as markup; the word joiner does not show. The others are Unicode's line ends,
  // and the two characters that neither XML nor cairo takes.
  const std::string drawable = absl::StrReplaceAll(
      std::string(text),
      {{"&#", "&\u2060#"}, {"\u0085", " "}, {"\u2028", " "}, {"\u2029", " "}, {"\ufffe", "?"}, {"\uffff", "?"}});
  for (const char c : drawable) {
    const auto code = static_cast<unsigned char>(c);
    if (kSpecial.find(c) != std::string_view::npos) {
      constant += fmt::format("\\{:o}", code);
    } else if (c == '"') {
      constant += "\\\"";
    } else {
      constant += code < ' ' || code == 0x7f ? ' ' : c;
    }
  }
  return constant + '"';
}

GnuplotSource to_gnuplot(Figure figure) {
  for (Panel& panel : figure.panels) keep_what_shows(panel);
  return ScriptWriter(figure).take();
}

}  // namespace gcsim
