#include "model/tracing/evacuation.h"

#include <algorithm>
#include <span>

#include "model/tracing/verifier.h"

namespace gcsim {
namespace {

Picoseconds cost_of_jump(const CostTable& costs, Bytes eden) {
  constexpr std::uint64_t kCacheKib = Locality::kCacheSize / kKiB;
  return costs.copy_distant + costs.cache_miss * std::min(eden / kKiB, kCacheKib) / kCacheKib;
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
      bottom_(bottom) {
  objects.begin_collection();
  runtime.clock.run_collector(costs.young_pause + costs.young_class * runtime.classes);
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
