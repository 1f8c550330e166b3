#pragma once

// The panels that show many of a study's settings at once. Settings that do not suit them get none.

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "reports/figures/figure.h"
#include "reports/figures/setting_grid.h"

namespace gcsim {

inline constexpr std::string_view kAboutMeans =
    "Means of the runs that completed, with 95% confidence intervals where they differ.";

struct ShownSettings {
  std::vector<SettingRuns> settings;
  std::vector<std::string> axes;  // In which they differ.
  std::size_t all_settings = 0;   // Of the study.
  std::string context{};          // What they have in common.
  AxisRank rank = nullptr;
};

std::vector<Panel> sweep_panels(const ShownSettings& selection);
std::vector<Panel> tlab_sweep_panels(const ShownSettings& selection);
std::vector<Panel> reference_sweep_panels(const ShownSettings& selection);
std::vector<Panel> thread_group_panels(const ShownSettings& selection, const std::filesystem::path& folder);
std::vector<Panel> promotion_cause_panels(const ShownSettings& selection);

}  // namespace gcsim
