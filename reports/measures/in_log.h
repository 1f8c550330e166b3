#pragma once

#include <cstdint>

namespace gcsim {

// When a real GC log can give a measure or fill a column. A simulation always can.
enum class InLog : std::uint8_t {
  never,
  always,
  with_time_stamps,
  with_cpu_times,
  with_sizes,              // Of the generations.
  with_sizes_or_failures,  // A log without sizes may be silent on failed promotions.
  with_sizes_of_cycles,
  with_tenuring,
  with_verdicts,            // It has the sizes, and gcsim the rules, to tell why each full collection happened.
  with_verdicts_if_needed,  // The same, or it has no full collection that needs a verdict.
  with_collector,
  with_heap_limit,
  with_soft_reference_policy,
  with_out_of_memory_error,
};

}  // namespace gcsim
