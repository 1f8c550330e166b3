#pragma once

#include <span>
#include <string>

#include "reports/tables/table.h"

namespace gcsim {

// docs/columns.md.
std::string column_reference_page(std::span<const TableInfo> further_tables);

}  // namespace gcsim
