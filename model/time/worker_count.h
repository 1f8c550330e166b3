#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "model/config/jvm_setup.h"

namespace gcsim {

// How many workers take part in a collection, given how many did in the last. Under UseDynamicNumberOfGCThreads a rise
// takes effect at once and a fall goes half way. Models AdaptiveSizePolicy::calc_active_workers.
constexpr unsigned active_workers(const JvmSetup& jvm, unsigned last, std::size_t threads, Bytes heap_capacity) {
  const unsigned all = jvm.flags.parallel_gc_threads;
  if (!jvm.worker_count_is_dynamic) return all;
  const auto wanted = static_cast<unsigned>(std::min<std::uint64_t>(
      all, std::max<std::uint64_t>({2, 2 * threads, heap_capacity / jvm.flags.heap_size_per_gc_thread})));
  return wanted < last ? (wanted + last) / 2 : wanted;
}

}  // namespace gcsim
