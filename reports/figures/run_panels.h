#pragma once

// Each makes one run's panel from its row of runs.csv and its rows of one other table, unless they have nothing to
// show.

#include <optional>
#include <span>

#include "reports/figures/figure.h"
#include "reports/tables/csv.h"

namespace gcsim {

// From collections.csv.
std::optional<Panel> promotion_panel(const CsvRow& run, std::span<const CsvRow> collections);
std::optional<Panel> heap_panel(const CsvRow& run, std::span<const CsvRow> collections);
std::optional<Panel> tlab_waste_panel(const CsvRow& run, std::span<const CsvRow> collections);
// From averages.csv.
std::optional<Panel> averages_panel(const CsvRow& run, std::span<const CsvRow> averages);

// From pauses.csv.
std::optional<Panel> pauses_panel(const CsvRow& run, std::span<const CsvRow> pauses);
std::optional<Panel> utilization_panel(const CsvRow& run, std::span<const CsvRow> pauses);
// From the tables of the same names.
std::optional<Panel> references_panel(const CsvRow& run, std::span<const CsvRow> references);
std::optional<Panel> workers_panel(const CsvRow& run, std::span<const CsvRow> workers);
std::optional<Panel> cycles_panel(const CsvRow& run, std::span<const CsvRow> cycles);

}  // namespace gcsim
