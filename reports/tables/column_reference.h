#pragma once

#include <string>

namespace gcsim {

// docs/columns.md.
std::string column_reference_page();

}  // namespace gcsim
