#include "model/collectors/serial/tenured_buffers.h"

namespace gcsim {

std::optional<Address> TenuredBuffers::promote_for(unsigned worker, Words size) {
  Plab& buffer = buffers_[worker];
  if (const std::optional<Address> address = buffer.allocate(size)) return address;
  if (size * 100 < flags_.old_plab_size * flags_.parallel_gc_buffer_waste_pct) {
    if (const std::optional<Address> start = old_.promote(flags_.old_plab_size)) {
      buffer = Plab(*start, flags_.old_plab_size, filler_);
      if (const std::optional<Address> address = buffer.allocate(size)) return address;
    }
  }
  return old_.promote(size);
}

}  // namespace gcsim
