#include "sim/workloads/workload.h"

#include <algorithm>

namespace gcsim {

double ObjectFamily::mean_size() const {
  if (shape) return static_cast<double>(to_bytes(ObjectLayout{}.size_of(*shape)).count);
  return size.mean_of([this](std::uint64_t drawn) { return heap_size(drawn, slots()).count; });
}

double ObjectFamily::mean_footprint() const {
  if (!reference) return mean_size();
  const bool shares_one_reference = structure == Structure::list || structure == Structure::tree;
  const double sharers = shares_one_reference ? static_cast<double>(count) : 1;
  return mean_size() + static_cast<double>(to_bytes(ObjectLayout{}.size_of(*reference)).count) / sharers;
}

WorkloadTotals expected_totals(const Phase& phase) {
  if (phase.repeat == 0) return {.thread_phases = 1};  // Its parts may come to infinity, and no multiple of that is 0.
  WorkloadTotals once;
  if (phase.allocate) once.bytes = phase.allocate->mean();
  if (phase.duration) once.seconds = phase.duration->mean() / 1e9;
  if (!phase.allocate) once.bytes = once.seconds * phase.bytes_per_second;
  if (!phase.duration && once.bytes > 0) once.seconds = once.bytes / phase.bytes_per_second;
  for (const ThreadGroup& group : phase.threads) {
    once.objects += once.bytes * group.share * group.objects_per_byte;
    once.thread_phases += std::max(group.count, 1U);
  }
  for (const Phase& part : phase.phases) {
    const WorkloadTotals totals = expected_totals(part);
    once.bytes += totals.bytes;
    once.seconds += totals.seconds;
    once.objects += totals.objects;
    once.thread_phases += totals.thread_phases;
  }
  const auto times = static_cast<double>(phase.repeat);
  return {once.bytes * times, once.seconds * times, once.objects * times, std::max(once.thread_phases * times, 1.0)};
}

}  // namespace gcsim
