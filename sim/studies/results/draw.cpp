#include "sim/studies/results/draw.h"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <stdexcept>
#include <utility>
#include <vector>

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "reports/figures/gnuplot_script.h"
#include "reports/text/readable.h"
#include "sim/system/child_process.h"
#include "sim/system/file_reader.h"
#include "sim/system/text_file.h"

namespace gcsim {
namespace {

// gnuplot does not notice a write that fails. If a longer file cannot be written in that place now, this throws with
// the system's reason.
void require_room_for(const std::filesystem::path& path, std::size_t size) {
  constexpr std::size_t kMargin = 1 << 16;
  write_text_file(path, std::string(size + kMargin, '\n'));
}

// Removes the drawings that are not whole, and returns their names with those of the missing.
std::vector<std::string> remove_cut_drawings(std::span<const Figure> figures, const std::filesystem::path& folder) {
  std::vector<std::string> names;
  for (const Figure& figure : figures) {
    for (const auto& [ending, last_word] : {std::pair{".pdf", "%%EOF"}, std::pair{".svg", "</svg>"}}) {
      const std::filesystem::path path = folder / (figure.name + ending);
      std::string drawing = read_whole_file(path);
      absl::StripTrailingAsciiWhitespace(&drawing);
      if (drawing.ends_with(last_word)) continue;
      require_room_for(path, drawing.size());
      std::filesystem::remove(path);
      names.push_back(figure.name + ending);
    }
  }
  return names;
}

// Its error comes last.
std::string last_words(const std::string& output) {
  constexpr std::size_t kMostBytes = 600;
  const std::string text(absl::StripAsciiWhitespace(output));
  if (text.empty()) return "It printed nothing.";
  return "It said: " + (text.size() > kMostBytes ? "..." + text.substr(text.size() - kMostBytes) : text);
}

std::string how_it_ended(int status) {
  const int signal = status - ChildProcess::kSignalled;
  return signal > 0 ? fmt::format("was ended by signal {} ({})", signal, strsignal(signal))
                    : fmt::format("ended with status {}", status);
}

// As against a fault of its own.
bool was_stopped(int status) {
  constexpr std::array kFaults{SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP};
  return status > ChildProcess::kSignalled && std::ranges::count(kFaults, status - ChildProcess::kSignalled) == 0;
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
  if (was_stopped(gnuplot.status)) {
    throw std::runtime_error("gnuplot could not finish the figures: it " + how_it_ended(gnuplot.status));
  }
  const std::vector<std::string> undrawn = remove_cut_drawings(figures, folder);
  if (undrawn.empty()) return std::nullopt;
  return fmt::format(
      "gnuplot {} and did not draw {}{}. gcsim needs 5.4 or later, with the terminals pdfcairo and svg. {}",
      how_it_ended(gnuplot.status), undrawn.front(),
      undrawn.size() == 1 ? "" : " and " + counted(undrawn.size() - 1, "other file"), last_words(gnuplot.text));
}

}  // namespace gcsim
