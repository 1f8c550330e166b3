#include "sim/traces/binary/binary_format.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace gcsim::gctb {

std::uint64_t checksum(std::string_view block, std::uint64_t previous) {
  return XXH3_64bits_withSeed(block.data(), block.size(), previous);
}

}  // namespace gcsim::gctb
