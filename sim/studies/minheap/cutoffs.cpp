#include "sim/studies/minheap/cutoffs.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace gcsim {
namespace {

// A full collection of the last resort leaves no gap but at the end of a space, where the next object did not fit. So a
// heap that has held some bytes, between a full collection and the next collection, will hold fewer at any time.
class RoomInGenerations {
 public:
  RoomInGenerations(const JvmConfig& config, std::shared_ptr<const LiveBounds> bounds)
      : bounds_(std::move(bounds)), young_(config.geometry.young.max), old_(config.geometry.old.max) {
    if (!config.has_part(part::kSizePolicy)) return;
    // With less free than this, the policy may give up on the program.
    if (config.flags.use_gc_overhead_limit) kept_free_ = young_ * config.flags.gc_heap_free_limit / 100;
    least_eden_ = excess(young_, 2 * (young_ / config.flags.min_survivor_ratio));
  }

  bool operator()(const CollectionRecord& collection) {
    const Bytes young_used = collection.eden_before + collection.survivor_before;
    const Bytes allocated = excess(young_used, young_left_ + collection.tlabs.total.waste());
    young_left_ = collection.eden_after + collection.survivor_after;
    now_ += allocated;
    const bool is_compacted = collection.kind == CollectionKind::full && collection.compacted.value_or(true);
    const std::optional<Bytes> live =
        std::exchange(live_, is_compacted ? std::optional(collection.marked) : std::nullopt);
    if (!live) return false;

    // What is still young may yet meet the end of a space.
    const LiveBounds::Rest& rest = bounds_->from(excess(now_, young_));
    Bytes room = *live + allocated;
    // The policy moves the spaces whenever eden is empty.
    if (least_eden_ && bounds_->from(now_).least_live <= old_) room = std::min(room, old_ + *least_eden_);
    constexpr std::uint64_t kSpaces = 3;
    return rest.most_live + kSpaces * rest.largest_object + bounds_->archive + kept_free_ <= room;
  }

 private:
  std::shared_ptr<const LiveBounds> bounds_;
  Bytes young_;
  Bytes old_;
  Bytes kept_free_;
  std::optional<Bytes> least_eden_;  // If its size changes.
  Bytes now_;                        // The program has allocated at least so much.
  Bytes young_left_;
  std::optional<Bytes> live_;  // If the latest collection was a full one.
};

// Whether all that is ever alive leaves a region for eden, with a gap at the end of each. A humongous object needs
// regions in a row, so none may be still to come.
class RoomInRegions {
 public:
  RoomInRegions(const HeapGeometry& heap, std::shared_ptr<const LiveBounds> bounds)
      : bounds_(std::move(bounds)), region_(heap.region_size), heap_(heap.max_heap()) {
    Bytes largest = bounds_->largest_small_object;
    for (const auto& [size, count] : bounds_->large_objects) {
      if (size > region_ / 2) {
        lost_ += (align_up(size, region_) - size) * count;
      } else {
        largest = std::max(largest, size);
      }
    }
    lost_ += largest * (heap_ / region_) + region_;
    if (bounds_->archive > Bytes{}) lost_ += bounds_->archive + 2 * region_;
  }

  bool operator()(const CollectionRecord& collection) {
    // Eden's regions may be far from full.
    now_ += excess(collection.eden_before, collection.tlabs.total.waste()) / 4;
    const LiveBounds::Rest& rest = bounds_->from(now_);
    return rest.largest_object <= region_ / 2 && rest.most_live + lost_ <= heap_;
  }

 private:
  std::shared_ptr<const LiveBounds> bounds_;
  Bytes region_;
  Bytes heap_;
  Bytes lost_;
  Bytes now_;  // The program has allocated at least so much.
};

}  // namespace

Cutoff once_sure_to_complete(const JvmConfig& config, std::shared_ptr<const LiveBounds> bounds) {
  if (bounds->has_finalizers || (bounds->has_phantoms && !config.jdk.references.clears_phantoms)) return {};
  if (config.geometry.has_regions()) return RoomInRegions(config.geometry, std::move(bounds));
  return RoomInGenerations(config, std::move(bounds));
}

Cutoff once_over_share_of_time(const JvmConfig& config, const LiveBounds& bounds, double percent) {
  // Concurrent threads and barriers slow the program down.
  constexpr double kMostSlowdown = 4;
  const double running = to_seconds(bounds.worked + to_duration(config.costs.jvm_start)) +
                         1e-12 * as_number(bounds.allocated) * as_number(config.costs.allocate_byte);
  return [most = kMostSlowdown * running * percent, percent, paused = 0.0](const CollectionRecord& collection) mutable {
    paused += to_seconds(collection.pause);
    return paused * (100 - percent) > most;
  };
}

Cutoff once_costly(const LiveBounds& bounds) {
  return [most = std::max(bounds.allocated, 64 * kMiB), marked = Bytes{}](const CollectionRecord& collection) mutable {
    return (marked += collection.marked) > most;
  };
}

}  // namespace gcsim
