#pragma once

// The figures, the LaTeX and the page of a results folder. All are made from its tables alone.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reports/study/study_info.h"

namespace gcsim {

inline constexpr std::string_view kPageFile = "report.html";

struct ReportOptions {
  std::string version;               // Of the gcsim that made the tables,
  std::vector<std::string> command;  // and the command that did.
  std::vector<std::uint64_t> runs;   // To show one by one. Without any, the report chooses.
  std::string scenario = "null";     // As the manifest has it.
};

// Reads `folder` and writes in `destination`. If the figures cannot be drawn, it writes the rest and returns a warning.
[[nodiscard]] std::optional<std::string> write_report(const StudyInfo& study, const std::filesystem::path& folder,
                                                      const std::filesystem::path& destination,
                                                      const ReportOptions& options);

// All that it may write, relative to the destination. A folder comes before its files.
std::vector<std::string> report_files();

}  // namespace gcsim
