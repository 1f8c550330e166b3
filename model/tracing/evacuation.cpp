#include "model/tracing/evacuation.h"

#include <algorithm>
#include <chrono>
#include <iterator>
#include <span>

#include "model/tracing/verifier.h"

namespace gcsim {
namespace {

Picoseconds cost_of_jump(const CostTable& costs, Bytes eden) {
  constexpr std::uint64_t kCacheKib = Locality::kCacheSize / kKiB;
  return costs.copy_distant + costs.cache_miss * std::min(eden / kKiB, kCacheKib) / kCacheKib;
}

// The longer the program has run, the less the caches hold of what a pause needs.
Duration cold_start_after(Duration program_time, const CostTable& costs) {
  using std::chrono::milliseconds;
  constexpr std::uint64_t kAllColdMs = 200;
  const auto ms = static_cast<std::uint64_t>(std::chrono::floor<milliseconds>(program_time).count());
  return to_duration(costs.cold_start / kAllColdMs * std::min(ms, kAllColdMs));
}

}  // namespace

Evacuation::Evacuation(Runtime& jvm, CollectionRecord& collection, FlatArray<Oop>& tenured_objects,
                       Picoseconds promotion_cost, Address bottom)
    : runtime(jvm),
      objects(jvm.objects),
      costs(jvm.costs()),
      record(collection),
      roots(objects.roots_in_collection_set()),
      tenured(tenured_objects),
      first_promoted(tenured.size()),
      forwarded_(objects.forwarded()),
      promotion_cost_(promotion_cost),
      jump_cost_(cost_of_jump(costs, collection.eden_before)),
      bottom_(bottom),
      cold_(cold_start_after(runtime.clock.now() - runtime.last_collection_end, costs)) {
  objects.begin_collection();
  const std::uint64_t new_classes = runtime.classes - std::min(runtime.classes, runtime.classes_at_last_collection);
  runtime.clock.run_collector(costs.young_pause + costs.young_class * runtime.classes + costs.new_class * new_classes);
}

Duration Evacuation::lose_to_cold_start(Duration work_began, unsigned threads) {
  const Duration lost = std::min(cold_, runtime.clock.now() - work_began);
  cold_ -= lost;
  runtime.clock.run_collector(to_picoseconds(lost), threads);
  return lost;
}

Bytes Evacuation::live_bytes() const {
  return record.copies.copied + record.copies.promoted_aged + record.copies.promoted_overflowed + moved_old_ +
         failed_bytes_;
}

void Evacuation::fail_to_evacuate(Worker& worker, Oop oop) {
  forwarded_.set(oop);
  if (!failed()) first_failure_ = to_bytes(objects[oop].size());
  failed_bytes_ += to_bytes(objects[oop].size());
  if (objects[oop].age == 0) uncopied_newborn_ += to_bytes(objects[oop].size());
  worker.charge(costs.copy_object);
}

void Evacuation::finish() {
  objects.end_evacuation();
  if (!runtime.config.measure_dead_promotions) return;
  std::vector<SizedObject> promoted;
  for (const Oop oop : std::span<const Oop>(tenured).subspan(first_promoted))
    promoted.push_back({oop, objects[oop].size()});
  record.promoted_dead = take_unreachable(promoted, runtime);
  std::ranges::copy(promoted, std::back_inserter(runtime.just_promoted));
  runtime.allocated_when_promoted = objects.allocated_count();
}

}  // namespace gcsim
