#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "reports/figures/figure.h"

namespace gcsim {

inline constexpr std::array<std::string_view, 4> kFigureEndings{"gp", "dat", "pdf", "svg"};

// Makes the folder, writes NAME.gp and NAME.dat there for each figure, and has gnuplot turn them into NAME.pdf and
// NAME.svg. If gnuplot is missing or fails, the scripts, the data and the whole drawings stay, and this returns a
// warning for the user. If it is killed, or there is no room for a drawing, this throws.
[[nodiscard]] std::optional<std::string> draw_figures(std::span<const Figure> figures,
                                                      const std::filesystem::path& folder);

}  // namespace gcsim
