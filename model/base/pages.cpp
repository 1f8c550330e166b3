#include "model/base/pages.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <new>

#include <sys/mman.h>

namespace gcsim {
namespace {

constexpr std::size_t kSmallestBlock = std::size_t{64} << 10;

void* checked(void* block) {
  if (block == MAP_FAILED) throw std::bad_alloc();
  return block;
}

void* map(std::size_t size) {
  return checked(mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
}

void* remap(void* block, std::size_t size, std::size_t new_size) {
#ifdef __linux__
  // Moving pages instead of bytes keeps one copy in memory, and huge pages spare a large heap most of its TLB misses.
  void* moved = checked(mremap(block, size, new_size, MREMAP_MAYMOVE));
  madvise(moved, new_size, MADV_HUGEPAGE);
#else
  void* moved = std::memcpy(map(new_size), block, size);
  munmap(block, size);
#endif
  return moved;
}

}  // namespace

Pages::~Pages() {
  if (data_ != nullptr) munmap(data_, size_);
}

void Pages::grow_to(std::size_t bytes) {
  if (bytes <= size_) return;
  const std::size_t size = std::bit_ceil(std::max(bytes, kSmallestBlock));
  data_ = data_ == nullptr ? map(size) : remap(data_, size_, size);
  size_ = size;
}

}  // namespace gcsim
