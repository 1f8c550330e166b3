#pragma once

#include "sim/system/line_reader.h"
#include "sim/traces/events/trace_format.h"

namespace gcsim::elephant_tracks {

// Reads as far as it takes to tell et1, et2 and et3 apart. If that matters and the file does not settle it, an
// InputError asks for `--format`.
TraceFormat tell_version(LineReader lines);

}  // namespace gcsim::elephant_tracks
