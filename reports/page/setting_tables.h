#pragma once

#include <array>
#include <filesystem>
#include <string_view>
#include <vector>

#include "reports/page/display_table.h"
#include "reports/study/study_info.h"
#include "reports/tables/stored_runs.h"

namespace gcsim {

inline constexpr std::string_view kSettingsTableName = "settings";
inline constexpr std::string_view kDifferencesTableName = "differences";
inline constexpr std::string_view kPausesTableName = "pauses";
inline constexpr std::string_view kJdksTableName = "jdks";
inline constexpr std::string_view kTlabsTableName = "tlabs";
inline constexpr std::string_view kThreadGroupsTableName = "thread-groups";
inline constexpr std::string_view kReferencesTableName = "references";
inline constexpr std::string_view kRetentionTableName = "soft-and-final";
inline constexpr std::array kSettingTableNames{kJdksTableName,       kSettingsTableName, kDifferencesTableName,
                                               kPausesTableName,     kTlabsTableName,    kThreadGroupsTableName,
                                               kReferencesTableName, kRetentionTableName};

// The tables that have a row or a cell for each setting, of those that the study has numbers for.
std::vector<DisplayTable> setting_tables(const StudyInfo& study, RunRows runs, const std::filesystem::path& folder);

}  // namespace gcsim
