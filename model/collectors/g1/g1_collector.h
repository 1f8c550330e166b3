#pragma once
#include "model/config/collector_descriptor.h"
namespace gcsim {
class G1Collector {
 public:
  static const CollectorDescriptor kDescriptor;
};
}  // namespace gcsim
