#pragma once

// Tables for people, which the page and the LaTeX both show. Any text in them may be a user's.

#include <array>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "reports/study/study_info.h"
#include "reports/tables/csv.h"

namespace gcsim {

struct DisplayCell {
  std::string text;
  std::string margin{};  // Half the width of a confidence interval, to follow a plus-minus sign.
};

struct DisplayTable {
  std::string_view name;
  std::string_view title;
  std::string caption;
  std::string_view source;  // The CSV file that has every row.
  std::vector<std::string> headings{};
  std::size_t label_columns = 0;  // The first ones. They hold words, and the others numbers.
  std::vector<std::vector<DisplayCell>> rows{};
  std::string origin{};  // For where it stands without its report.

  // What to say when showing no more than so many rows. Empty if that is all.
  [[nodiscard]] std::string note_on_cut(std::size_t most_rows) const;
};

inline constexpr std::string_view kSettingsTable = "settings";
inline constexpr std::string_view kDifferencesTable = "differences";
inline constexpr std::string_view kPausesTable = "pauses";
inline constexpr std::string_view kOpenLoopTable = "open-loop";
inline constexpr std::array kDisplayTableNames{kSettingsTable, kDifferencesTable, kPausesTable, kOpenLoopTable};

// Those that the study has rows for.
std::vector<DisplayTable> display_tables(const StudyInfo& study, const std::filesystem::path& folder,
                                         const CsvTable& runs);

}  // namespace gcsim
