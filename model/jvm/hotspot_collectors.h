#pragma once

// For code that must name one of HotSpot's collectors, as a reader of its logs does.

#include "model/config/collector_descriptor.h"

namespace gcsim {

inline constexpr CollectorKind kSerial = kCollectorOf<class SerialCollector>;
inline constexpr CollectorKind kParallel = kCollectorOf<class ParallelCollector>;
inline constexpr CollectorKind kCms = kCollectorOf<class CmsCollector>;
inline constexpr CollectorKind kG1 = kCollectorOf<class G1Collector>;

}  // namespace gcsim
