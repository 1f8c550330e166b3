#pragma once

#include <string>

#include "sim/options/base/diagnostics.h"

namespace gcsim {

// A file's text, without what word processors, web pages and escapes make of a command line's characters. Each line
// ends in '\n', with no blank before it. A '\r' also ends one, but does not count for line numbers. Of a GC log, only
// the headers are kept. Throws InputError.
std::string read_plain_text(const std::string& path, Diagnostics& diagnostics);

}  // namespace gcsim
