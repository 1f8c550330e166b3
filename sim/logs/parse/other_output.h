#pragma once

// Lines that stand outside any entry, in the logs of every JDK.

#include <string>
#include <string_view>
#include <vector>

#include "sim/logs/parse/segment_builder.h"

namespace gcsim {

// Takes in what `-showversion` and -XX:+PrintCommandLineFlags print, and an OutOfMemoryError. Returns whether the line
// is one of those.
bool read_console_line(std::string_view line, SegmentBuilder& builder);

// Whether other logging options add the line, behind whatever prefix. It then tells at most the JDK's version.
bool read_other_output(std::string_view line, LogSegment& segment);

// The flags that a JVM lists in one line. It does not quote a value that has blanks. Throws InputError if they choose
// another collector.
std::vector<std::string> split_listed_flags(std::string_view line);

}  // namespace gcsim
