#pragma once

// What both formats word alike.

#include <string>
#include <string_view>
#include <vector>

#include "model/events/events.h"

namespace gcsim {

// "8192K->1024K(9216K)"
std::string in_kilobytes(const OccupancyChange& change);

// One for each age that has survivors, without its end.
std::vector<std::string> age_lines(const BytesByAge& ages);

// "SoftReference"
std::string_view class_name_of(ReferenceKind kind);

}  // namespace gcsim
