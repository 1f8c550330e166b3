#pragma once

// The panels that show a promotion average against the room in the old generation.

#include <optional>
#include <span>

#include "reports/figures/figure.h"
#include "reports/promotion/open_loop_tables.h"
#include "reports/tables/collections_table.h"
#include "reports/tables/stored_runs.h"

namespace gcsim {

// The run's own.
std::optional<Panel> promotion_panel(const RunRow& run, CollectionRows collections);
// Those of the open loop.
std::optional<Panel> averages_panel(const RunRow& run, std::span<const AverageRow> averages);

}  // namespace gcsim
