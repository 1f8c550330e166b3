#include "sim/traces/binary/binary_format.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "model/base/input_error.h"

namespace gcsim::gctb {

std::uint64_t checksum(std::string_view block, std::uint64_t previous) {
  return XXH3_64bits_withSeed(block.data(), block.size(), previous);
}

void refuse(const char* expected) { throw InputError(std::string{"expected "} + expected); }

std::string_view take(std::string_view& bytes, std::size_t size) {
  require(size <= bytes.size(), "a block as long as its counts need");
  const std::string_view taken = bytes.substr(0, size);
  bytes.remove_prefix(size);
  return taken;
}

}  // namespace gcsim::gctb
