#include "sim/studies/fit/fitted_trial.h"

#include <cmath>

#include "sim/scenario/scenario.h"
#include "sim/studies/fit/fitted_workload.h"
#include "sim/studies/fit/scenario_text.h"
#include "sim/workloads/description.h"
#include "sim/workloads/generator.h"

namespace gcsim {
namespace {

Lifetime lifetime_of(const KeptObjects& kept) {
  if (!kept.mean_lifetime) return {.length = Distribution::fixed(Distribution::kEndless)};
  const std::uint64_t mean = kept.mean_lifetime->value.count;
  return {.length = kept.lifetime_is_fixed ? Distribution::fixed(mean) : Distribution::exponential(mean)};
}

ObjectsDescription describe_objects(const KeptObjects& kept, const json::Node& place) {
  ObjectsDescription objects{.place = place, .share = kept.share.value};
  if (kept.size) objects.size = Distribution::fixed(kept.size->value.count);
  if (kept.batch) {
    objects.structure = Structure::group;
    objects.capacity = kept.batch->value;
  } else {
    objects.lifetime = lifetime_of(kept);
  }
  return objects;
}

PhaseDescription describe_phase(const FittedPhase& phase, Bytes garbage_size, const json::Node& place) {
  PhaseDescription description{.place = place, .repeat = phase.repeat.value_or(1), .gc = phase.gc};
  for (const FittedPhase& part : phase.phases) description.phases.push_back(describe_phase(part, garbage_size, place));
  if (!phase.phases.empty()) return description;
  description.allocate = Distribution::fixed(phase.allocate.value.count);
  description.duration = Distribution::fixed(static_cast<std::uint64_t>(phase.duration.value.count()));
  std::vector<ObjectsDescription>& objects = description.objects.emplace();
  for (const KeptObjects& kept : phase.kept) objects.push_back(describe_objects(kept, place));
  objects.push_back({.place = place, .size = Distribution::fixed(garbage_size.count)});
  return description;
}

WorkloadSource source_of(const FittedWorkload& workload) {
  const auto start = [workload](std::uint64_t seed) {
    const json::Node place = json::Node::parse("null", std::string(kFittedScenario));
    PhaseDescription description = describe_phase({.phases = workload.phases}, workload.garbage_size, place);
    description.size = Distribution::fixed(workload.kept_size.count);
    return generate(std::make_shared<const Workload>(resolve(description)), seed);
  };
  return {.generate = start, .description = workload_text(workload)};
}

}  // namespace

Trial trial_of(const FittedProgram& program) {
  // A heap that barely holds the program collects without end.
  const Cutoff too_many = [left = 3 * std::ranges::count_if(program.intervals, &Interval::full) +
                                  300](const CollectionRecord& collection) mutable {
    return collection.kind == CollectionKind::full && --left == 0;
  };
  return {std::make_shared<const JvmConfig>(JvmConfig{program.jvm.setup, program.cost_table()}),
          std::make_shared<const WorkloadSource>(source_of(workload_of(program))), Scenario{}.seed,
          Bytes{static_cast<std::uint64_t>(std::ceil(program.warm_up()))}, std::make_shared<const Cutoff>(too_many)};
}

}  // namespace gcsim
