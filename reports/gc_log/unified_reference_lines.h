#pragma once

#include "model/events/records.h"
#include "reports/gc_log/unified_output.h"
#include "reports/gc_log/unified_style.h"

namespace gcsim {

// What -Xlog:gc+phases+ref=debug adds, in the words that it has for one thread.
void write_references(UnifiedOutput& out, const ReferenceRecord& references, const UnifiedStyle& style);

}  // namespace gcsim
