#pragma once

#include "model/config/collector_descriptor.h"
#include "model/jvm/hotspot_collectors.h"

namespace gcsim {

// Like Serial, with its promotion average, but made of no part that the studies know.
inline const CollectorDescriptor& unknown_collector() {
  static const CollectorDescriptor descriptor = [] {
    CollectorDescriptor changed = *kSerial.operator->();
    changed.title = "Unknown";
    changed.variant_of = nullptr;
    return changed;
  }();
  return descriptor;
}

}  // namespace gcsim
