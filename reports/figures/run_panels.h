#pragma once

// Each makes one run's panel from its row of runs.csv and its rows of one other table, unless they have nothing to
// show.

#include <optional>
#include <span>

#include "reports/figures/figure.h"
#include "reports/tables/collections_table.h"
#include "reports/tables/cycles_table.h"
#include "reports/tables/part_tables.h"
#include "reports/tables/pauses_table.h"
#include "reports/tables/stored_runs.h"

namespace gcsim {

std::optional<Panel> heap_panel(const RunRow& run, CollectionRows collections);
std::optional<Panel> tlab_waste_panel(const RunRow& run, CollectionRows collections);
std::optional<Panel> regions_panel(const RunRow& run, CollectionRows collections);
std::optional<Panel> predictions_panel(const RunRow& run, CollectionRows collections);
std::optional<Panel> marking_threshold_panel(const RunRow& run, CollectionRows collections);
std::optional<Panel> pauses_panel(const RunRow& run, PauseRows pauses);
std::optional<Panel> utilization_panel(const RunRow& run, PauseRows pauses);
std::optional<Panel> references_panel(const RunRow& run, std::span<const ReferenceRow> references);
std::optional<Panel> workers_panel(const RunRow& run, std::span<const WorkerRow> workers);
std::optional<Panel> cycles_panel(const RunRow& run, CycleRows cycles);

}  // namespace gcsim
