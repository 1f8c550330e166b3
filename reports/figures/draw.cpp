#include "reports/figures/draw.h"

#include <stdexcept>
#include <utility>
#include <vector>

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "reports/child_process.h"
#include "reports/figures/gnuplot_script.h"
#include "reports/text_file.h"

namespace gcsim {
namespace {

// gnuplot does not notice a full disk. Returns whether every drawing is there and whole.
bool remove_cut_drawings(std::span<const Figure> figures, const std::filesystem::path& folder) {
  bool all_whole = true;
  for (const Figure& figure : figures) {
    for (const auto& [ending, last_word] : {std::pair{".pdf", "%%EOF"}, std::pair{".svg", "</svg>"}}) {
      const std::filesystem::path path = folder / (figure.name + ending);
      std::string drawing = read_text_file(path);
      absl::StripTrailingAsciiWhitespace(&drawing);
      if (drawing.ends_with(last_word)) continue;
      std::filesystem::remove(path);
      all_whole = false;
    }
  }
  return all_whole;
}

}  // namespace

std::optional<std::string> draw_figures(std::span<const Figure> figures, const std::filesystem::path& folder) {
  if (figures.empty()) return std::nullopt;
  std::filesystem::create_directories(folder);
  // One process draws them all, since finding the fonts takes longer than a figure does.
  std::vector<std::string> command{"gnuplot", "--default-settings"};
  for (const Figure& figure : figures) {
    const GnuplotSource source = to_gnuplot(figure);
    for (const std::string_view ending : kFigureEndings) {
      std::filesystem::remove(folder / fmt::format("{}.{}", figure.name, ending));
    }
    write_text_file(folder / (figure.name + ".dat"), source.data);
    write_text_file(folder / command.emplace_back(figure.name + ".gp"), source.script);
  }
  ChildOutput gnuplot;
  try {
    gnuplot = run_in(folder, std::move(command), {STDOUT_FILENO, STDERR_FILENO});
  } catch (const CannotRun& error) {
    return fmt::format(
        "the figures were not drawn, because gnuplot could not be run ({}). Install gnuplot 5.4 or later; on Debian "
        "and Ubuntu: sudo apt install gnuplot-nox",
        error.code().message());
  }
  const bool all_whole = remove_cut_drawings(figures, folder);
  if (gnuplot.status > ChildProcess::kSignalled || (gnuplot.status == 0 && !all_whole)) {
    throw std::runtime_error("gnuplot could not finish the figures: it was killed, or the disk is full");
  }
  if (gnuplot.status == 0) return std::nullopt;
  return fmt::format("gnuplot did not draw every figure; it must be 5.4 or later, with pdfcairo. It said: {:.600}",
                     std::string(absl::StripAsciiWhitespace(gnuplot.text)));
}

}  // namespace gcsim
