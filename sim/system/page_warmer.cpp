#include "sim/system/page_warmer.h"

#include <chrono>
#include <cstdint>
#include <utility>

#include <sys/mman.h>
#include <unistd.h>

namespace gcsim {

void PageWarmer::warm(std::vector<std::span<const std::byte>> ranges) {
#ifdef MADV_POPULATE_WRITE
  constexpr std::size_t kWorthAThread = std::size_t{2} << 20U;
  std::size_t size = 0;
  for (const std::span<const std::byte> range : ranges) size += range.size();
  const bool is_busy = warming_.valid() && warming_.wait_for(std::chrono::seconds{0}) != std::future_status::ready;
  if (size < kWorthAThread || is_busy) return;
  warming_ = std::async(std::launch::async, [all = std::move(ranges)] {
    const auto page_size = static_cast<std::uintptr_t>(sysconf(_SC_PAGESIZE));
    for (const std::span<const std::byte> range : all) {
      const std::size_t into_page = reinterpret_cast<std::uintptr_t>(range.data()) % page_size;
      madvise(const_cast<std::byte*>(range.data() - into_page), range.size() + into_page, MADV_POPULATE_WRITE);
    }
  });
#endif
}

}  // namespace gcsim
