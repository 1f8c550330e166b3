#include "sim/studies/fit/miniature.h"

#include <algorithm>
#include <bit>

#include "model/collectors/generational/initial_sizes.h"

namespace gcsim {
namespace {

// The objects are as many at any size, so what each costs stays.
void scale_costs_of_size(FittedProgram& program, double by) {
  const CostChoice before = program.costs;
  using F = CostFactors;
  for (const CostFactor group : {&F::copying, &F::paging, &F::marking, &F::compacting, &F::sweeping, &F::cycle_pauses})
    program.costs.scale(group, by);
  program.costs.factors.objects /= by;
  for (std::size_t i = 0; i < kCostEntries.size(); ++i) {
    if (kCostEntries[i].charged == Charged::per_object) program.costs.entries[i] = before.entries[i];
  }
}

}  // namespace

unsigned miniature_scale(const FittedProgram& program) {
  constexpr double kMostScale = 64;
  const JvmSetup& setup = program.jvm.setup;
  const HeapGeometry& heap = setup.geometry;
  if (heap.has_regions()) return 1;  // Regions have a least size.
  const bool is_parallel = setup.has_part(part::kScavenge);
  const double alignment = as_number(is_parallel ? kParallelAlignment : kSpaceAlignment);
  const double kept =
      mean_over_scavenges(program.intervals, [](const Interval& each) { return each.survivors + each.promoted; });
  const double scale = std::min({kMostScale, as_number(heap.old.max) / as_number(64 * kMiB), kept / (4 * alignment),
                                 as_number(heap.initial_survivor) / (16 * alignment)});
  return std::bit_floor(static_cast<unsigned>(std::max(scale, 1.0)));
}

FittedProgram in_miniature(FittedProgram program, unsigned scale) {
  if (scale == 1) return program;
  JvmSetup& setup = program.jvm.setup;
  const Bytes alignment = setup.has_part(part::kScavenge) ? kParallelAlignment : kSpaceAlignment;
  HeapGeometry& heap = setup.geometry;
  for (Bytes* size : {&heap.young.min, &heap.young.initial, &heap.young.max, &heap.old.min, &heap.old.initial,
                      &heap.old.max, &heap.initial_survivor}) {
    *size = std::max(align_down(*size / scale + alignment / 2, alignment), alignment);
  }
  heap.young.min = std::max(heap.young.min, 3 * alignment);
  for (Words* size : {&setup.flags.young_plab_size, &setup.flags.old_plab_size})
    size->count = std::max(size->count / scale, std::min<std::uint64_t>(size->count, 256));
  setup.flags.pretenure_size_threshold = setup.flags.pretenure_size_threshold / scale;

  for (Interval& each : program.intervals) {
    for (double* size : {&each.allocated, &each.survivors, &each.promoted}) *size /= scale;
    if (each.live) *each.live /= scale;
  }
  for (double& mean : program.lifetimes.mean) mean /= scale;
  program.lifetimes.alive_before /= scale;
  scale_costs_of_size(program, scale);
  return program;
}

RunMeasures in_miniature(RunMeasures measures, unsigned scale) {
  for (Bytes* size : {&measures.promoted, &measures.survived, &measures.left_after_full}) *size = *size / scale;
  return measures;
}

void enlarge_findings(FittedProgram& program, const FittedProgram& miniature, unsigned scale) {
  if (scale == 1) {
    program = miniature;
    return;
  }
  program.corrections = miniature.corrections;
  program.allocation_scale = miniature.allocation_scale;
  program.delay = miniature.delay * scale;
  program.costs = miniature.costs;
  scale_costs_of_size(program, 1.0 / scale);
}

}  // namespace gcsim
