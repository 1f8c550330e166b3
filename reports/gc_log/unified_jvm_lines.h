#pragma once

// What a unified log says of the JVM, before its first collection and after its last.

#include "model/config/jvm_setup.h"
#include "model/events/events.h"
#include "reports/gc_log/unified_output.h"

namespace gcsim {

void write_start_up(UnifiedOutput& out, const JvmSetup& jvm);
void write_exit(UnifiedOutput& out, const JvmSetup& jvm, const event::Exited& heap);

}  // namespace gcsim
