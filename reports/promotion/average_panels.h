#pragma once

// The panels that show a promotion average against the room in the old generation.

#include <optional>

#include "reports/figures/figure.h"
#include "reports/study/study_info.h"
#include "reports/tables/collections_table.h"
#include "reports/tables/stored_runs.h"

namespace gcsim {

// The run's own.
std::optional<Panel> promotion_panel(const RunRow& run, CollectionRows collections);
// Those of the open loop.
std::optional<Panel> averages_panel(const StudyInfo& study, const RunRow& run, CollectionRows collections);

}  // namespace gcsim
