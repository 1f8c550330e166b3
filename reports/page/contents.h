#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reports/page/display_table.h"

namespace gcsim {

// Beside the page.
inline constexpr std::string_view kFiguresFolder = "figures";
inline constexpr std::string_view kLatexFolder = "latex";

struct DrawnFigure {
  std::string name;
  std::string title;
  std::string caption;
  std::string svg;  // As gnuplot wrote it.
};

// What a report says, in whatever form. All but the SVG is plain text, which may be a user's.
struct ReportContents {
  std::string title;
  std::string description;
  std::string source;  // Names the JDK, and what was run.
  std::vector<std::string> caveats;
  std::vector<std::string> findings;
  std::string accuracy;
  std::vector<DrawnFigure> figures;
  std::vector<DisplayTable> tables;
  std::string absent_figures;      // Why there are no more, if tables were not kept.
  std::vector<std::string> files;  // Of the results folder.
  std::optional<std::string> warning;
  std::string version;
  std::string command;
};

}  // namespace gcsim
