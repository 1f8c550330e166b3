#pragma once

// For code that must name one of HotSpot's collectors, as a reader of its logs does.

#include "model/config/collector_descriptor.h"

namespace gcsim {

inline constexpr CollectorKind kSerial = kCollectorOf<class SerialCollector>;
inline constexpr CollectorKind kParallel = kCollectorOf<class ParallelCollector>;
inline constexpr CollectorKind kCms = kCollectorOf<class CmsCollector>;

}  // namespace gcsim
