#include <array>
#include <span>

#include "model/config/collector_descriptor.h"

namespace gcsim {

// A line for each collector, with the name of its class.
constexpr std::array kRegisteredCollectors{
    kCollectorOf<class SerialCollector>,
    kCollectorOf<class ParallelCollector>,
    kCollectorOf<class CmsCollector>,
    kCollectorOf<class G1Collector>,
};

std::span<const CollectorKind> collectors() { return kRegisteredCollectors; }

}  // namespace gcsim
