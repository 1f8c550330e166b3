#include "sim/system/page_cost.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <ctime>
#include <system_error>

#include <sys/mman.h>

#include "model/config/heap_limits.h"

namespace gcsim {
namespace {

Duration cpu_time_of_thread() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds{time.tv_sec} + Duration{time.tv_nsec};
}

}  // namespace

Picoseconds measure_page_cost() {
  constexpr Bytes kRound = 8 * kMiB;  // Several huge pages, where the system gives those unasked.
  constexpr std::uint64_t kPages = kRound / kPageSize;
  std::array<Duration, 7> rounds{};
  const std::size_t size = kRound.count * rounds.size();
  void* const memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "cannot map memory");
  auto* next = static_cast<volatile char*>(memory);
  for (Duration& round : rounds) {
    const Duration start = cpu_time_of_thread();
    for (std::uint64_t page = 0; page < kPages; ++page, next += kPageSize.count) *next = 1;
    round = cpu_time_of_thread() - start;
  }
  munmap(memory, size);
  std::ranges::sort(rounds);
  return {to_picoseconds(rounds[rounds.size() / 2]).count / kPages};
}

}  // namespace gcsim
