#pragma once

// What a study's results hold. Here alone the weight study's part is added to what any study has.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "reports/figures/figure.h"
#include "reports/page/display_table.h"
#include "reports/study/study_info.h"
#include "reports/suite/suite.h"
#include "reports/tables/stored_runs.h"

namespace gcsim {

// The tables that the study has beside runs.csv, summary.csv and those that its runs write.
std::vector<std::string> added_tables(const StudyInfo& study);
// Works those and summary.csv out from the folder's other tables.
void write_derived_tables(const StudyInfo& study, const std::filesystem::path& folder);

// What the terminal and the report show of a results folder. It is valid for as long as the study and the runs are.
class StudyContents {
 public:
  StudyContents(const StudyInfo& study, RunRows runs, std::filesystem::path folder);

  // Tables of a large suite's single settings would be cut short, and a few of its runs would tell nothing of the rest.
  [[nodiscard]] bool has_only_ratios() const { return has_only_ratios_; }

  [[nodiscard]] std::vector<std::string> findings() const;
  // For the terminal: tables, findings and their origin. With only ratios, it ends in the advice.
  [[nodiscard]] std::string at_a_glance() const;
  // The most telling comes first. Those of single runs show the runs that are `asked` for, if any are.
  [[nodiscard]] std::vector<Figure> figures(std::span<const std::uint64_t> asked = {}) const;
  [[nodiscard]] std::vector<DisplayTable> tables() const;

 private:
  const StudyInfo& study_;
  RunRows runs_;
  std::filesystem::path folder_;
  std::optional<Suite> suite_;
  bool has_only_ratios_;
};

std::string study_accuracy(const StudyInfo& study);

// Every name that a figure or a table can have.
std::vector<std::string> study_figure_names();
std::vector<std::string> study_table_names();

// docs/columns.md
std::string columns_page();

}  // namespace gcsim
