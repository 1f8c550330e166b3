#pragma once

// The statistics of TLABs, which both formats word alike. Lines come without their ends.

#include <string>

#include "model/events/records.h"

namespace gcsim {

// From JDK 17 on, a log has no figure for fast waste.
enum class FastWaste : bool { left_out, shown };

std::string tlab_line(const ThreadTlabRecord& thread, Bytes eden_used, FastWaste fast);
std::string tlab_totals_line(const TlabRecord& tlabs, FastWaste fast);

}  // namespace gcsim
