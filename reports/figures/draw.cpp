#include "reports/figures/draw.h"

#include <array>
#include <cerrno>
#include <cstring>
#include <system_error>
#include <vector>

#include <absl/strings/ascii.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "reports/figures/gnuplot_script.h"
#include "reports/text_file.h"

namespace gcsim {
namespace {

struct Ending {
  int spawn_error = 0;
  int status = 0;
  std::string output;
};

// No shell is involved, so the folder's name can be anything.
Ending run_in(const std::filesystem::path& folder, std::vector<std::string> command) {
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
  const auto [ours, theirs] = ends;

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, theirs, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, theirs, STDERR_FILENO);
  pid_t id = 0;
  Ending ending{posix_spawnp(&id, arguments[0], &actions, nullptr, arguments.data(), environ)};
  posix_spawn_file_actions_destroy(&actions);
  close(theirs);

  std::array<char, 4096> buffer{};
  for (ssize_t count = 0; (count = read(ours, buffer.data(), buffer.size())) > 0;) {
    ending.output.append(buffer.data(), count);
  }
  close(ours);
  if (ending.spawn_error == 0) waitpid(id, &ending.status, 0);
  return ending;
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
  const Ending ending = run_in(folder, std::move(command));
  if (ending.spawn_error != 0) {
    return fmt::format(
        "the figures were not drawn, because gnuplot could not be run ({}). Install gnuplot 5.4 or later; on Debian "
        "and Ubuntu: sudo apt install gnuplot-nox",
        std::strerror(ending.spawn_error));
  }
  if (ending.status == 0) return std::nullopt;
  return fmt::format(
      "gnuplot did not draw every figure in {}; it must be 5.4 or later, with pdfcairo. It said: {:.600}",
      folder.string(), std::string(absl::StripAsciiWhitespace(ending.output)));
}

}  // namespace gcsim
