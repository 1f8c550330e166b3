#include "model/collectors/g1/archive_regions.h"

#include <cstddef>
#include <cstdint>

#include "model/base/input_error.h"

namespace gcsim {

std::optional<Space> ArchiveRegions::make_room(Words size) const {
  if (2 * heap_.regions.needed_for(size) >= heap_.regions.all().size()) return std::nullopt;
  return Space::of(heap_end(), size);
}

void ArchiveRegions::move_in(Oop settled) {
  Object& object = heap_.objects[settled];
  if (heap_.is_humongous(object.size())) {
    throw InputError("expected no object of the class-data archive to be humongous");
  }
  if (lowest_ == nullptr || lowest_->space.room() < object.size()) {
    const std::size_t below = lowest_ != nullptr ? lowest_->number : heap_.regions.all().size();
    lowest_ = &heap_.regions.all()[below - 1];
    heap_.regions.commit_as(*lowest_, RegionKind::old);
  }
  object.move_to(lowest_->space.allocate(object.size()).value());
  lowest_->objects.push_back(lowest_->entry(object.address(), settled));
  heap_.tracked_objects.cover(heap_.objects.dense_count());
}

// Only a trace that tells its classes is of a whole JVM. The archive's objects are among the program's first, so these
// regions list none.
void ArchiveRegions::pin_if_missing() {
  constexpr Bytes kUsedOfEach = 480 * kKiB;
  const Runtime& runtime = heap_.runtime;
  if (lowest_ != nullptr || runtime.classes == 0 || runtime.collections > 0) return;
  if (!runtime.config.shares_classes || !runtime.flags().use_compressed_oops) return;
  std::uint64_t wanted = heap_.rules.pinned_archive_regions;
  if (2 * wanted >= heap_.regions.available()) return;
  for (std::size_t number = heap_.regions.all().size(); wanted > 0;) {
    G1Region& region = heap_.regions.all()[--number];
    if (region.kind != RegionKind::free) continue;
    heap_.regions.commit_as(region, RegionKind::old);
    region.is_pinned = true;
    region.space.top += to_words(kUsedOfEach);
    lowest_ = &region;
    --wanted;
  }
}

}  // namespace gcsim
