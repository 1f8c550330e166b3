#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "reports/figures/figure.h"

namespace gcsim {

// Makes the folder, writes NAME.gp and NAME.dat there for each figure, and has gnuplot turn them into NAME.pdf and
// NAME.svg. If gnuplot is missing or fails, the scripts and the data stay, and this returns a warning for the user.
[[nodiscard]] std::optional<std::string> draw_figures(std::span<const Figure> figures,
                                                      const std::filesystem::path& folder);

// Removes those four files.
void remove_figure(std::string_view name, const std::filesystem::path& folder);

}  // namespace gcsim
