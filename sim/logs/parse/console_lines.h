#pragma once

// What a JVM of any JDK prints outside its entries, and that gcsim uses.

#include <string>
#include <string_view>
#include <vector>

#include "sim/logs/parse/segment_builder.h"

namespace gcsim {

// Takes in what `-showversion` and -XX:+PrintCommandLineFlags print, and an OutOfMemoryError. Returns whether the line
// is one of those.
bool read_console_line(std::string_view line, SegmentBuilder& builder);

// The flags that a JVM lists in one line. It does not quote a value that has blanks. Throws InputError if they choose
// another collector.
std::vector<std::string> split_listed_flags(std::string_view line);

}  // namespace gcsim
