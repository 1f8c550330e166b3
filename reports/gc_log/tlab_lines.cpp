#include "reports/gc_log/tlab_lines.h"

#include <cstdint>

#include <fmt/format.h>

namespace gcsim {
namespace {

double waste_percent(const TlabCounters& counters, Bytes allocation) {
  if (allocation == Bytes{}) return 0;
  return 100.0 * as_number(counters.waste()) / as_number(allocation);
}

}  // namespace

// The trace's thread number stands for both the address and the operating system's id.
std::string tlab_line(const ThreadTlabRecord& thread, Bytes eden_used, FastWaste fast) {
  const TlabCounters& counters = thread.counters;
  return fmt::format(
      "TLAB: gc thread: 0x{0:016x} [id: {0:2}] desired_size: {1}KB slow allocs: {2}  refill waste: {3}B "
      "alloc:{4:8.5f} {5:8.0f}KB refills: {6} waste {7:4.1f}% gc: {8}B slow: {9}B{10}",
      static_cast<std::uint64_t>(thread.thread), thread.desired_size / kKiB, counters.slow_allocations,
      thread.refill_waste_limit.count, thread.eden_share,
      thread.eden_share * static_cast<float>(eden_used.count) / 1024, counters.refills,
      waste_percent(counters, thread.allocation), counters.gc_waste.count, counters.slow_waste.count,
      fast == FastWaste::shown ? fmt::format(" fast: {}B", counters.fast_waste.count) : "");
}

std::string tlab_totals_line(const TlabRecord& tlabs, FastWaste fast) {
  const TlabCounters& total = tlabs.total;
  const TlabCounters& max = tlabs.max;
  return fmt::format(
      "TLAB totals: thrds: {}  refills: {} max: {} slow allocs: {} max {} waste: {:4.1f}% gc: {}B max: {}B "
      "slow: {}B max: {}B{}",
      tlabs.threads.size(), total.refills, max.refills, total.slow_allocations, max.slow_allocations,
      waste_percent(total, tlabs.allocation), total.gc_waste.count, max.gc_waste.count, total.slow_waste.count,
      max.slow_waste.count,
      fast == FastWaste::shown ? fmt::format(" fast: {}B max: {}B", total.fast_waste.count, max.fast_waste.count) : "");
}

}  // namespace gcsim
