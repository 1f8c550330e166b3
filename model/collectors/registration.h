#pragma once

// For the file that defines a collector's `kDescriptor`, which ends with
//     template const CollectorDescriptor& descriptor_of<TheCollector>();

#include <memory>

#include "model/config/collector_descriptor.h"
#include "model/config/ergonomics.h"

namespace gcsim {

template <class C>
const CollectorDescriptor& descriptor_of() {
  return C::kDescriptor;
}

// For `CollectorDescriptor::make`.
template <class C>
std::unique_ptr<Collector> make_collector(Runtime& runtime) {
  return std::make_unique<C>(runtime);
}

}  // namespace gcsim
