#pragma once

// The tables that are worked out from runs.csv and collections.csv.

#include <filesystem>
#include <functional>
#include <string_view>

#include "reports/study/study_info.h"
#include "reports/tables/csv.h"
#include "reports/tables/table.h"

namespace gcsim {

// Takes a table's text, piece by piece.
using TextSink = std::function<void(std::string_view)>;

TableInfo summary_table_info(std::span<const std::string> axes);
void write_summary(const StudyInfo& study, const CsvTable& runs, const TextSink& sink);

TableInfo averages_table_info();
TableInfo open_loop_table_info();
void write_open_loop(const StudyInfo& study, const CsvTable& runs, const std::filesystem::path& collections,
                     const TextSink& averages, const TextSink& scores);

}  // namespace gcsim
