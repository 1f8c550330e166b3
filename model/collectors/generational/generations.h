#pragma once

// The two parts that Serial and CMS are each put together from.

#include <optional>

#include "model/events/events.h"
#include "model/references/reference_processor.h"
#include "model/stats/gc_stats.h"
#include "model/tracing/evacuation.h"

namespace gcsim {

// DefNew or ParNew.
class YoungGeneration {
 public:
  virtual ~YoungGeneration() = default;

  [[nodiscard]] virtual GcPhase phase() const = 0;
  // Evacuates it. Returns the size of the first object that could not be promoted, if there was one.
  virtual std::optional<Bytes> scavenge(CollectionRecord& record, unsigned tenuring_threshold) = 0;
  [[nodiscard]] virtual bool keeps_threshold_on_failure() const { return true; }
  // As of the last collection, if it has any.
  [[nodiscard]] virtual std::optional<unsigned> workers() const { return std::nullopt; }
};

// Why the old generation is to be collected, and how.
struct FullCollectionRequest {
  GcCause cause;
  SoftReferences soft = SoftReferences::by_policy;  // A last-ditch collection clears all, and leaves no dead wood.
  bool young_failed = false;                        // A young collection has failed or been refused.
  bool young_is_safe = true;
};

// Tenured or CMS. To promote an object, it grows if it must.
class OldGeneration : public PromotionTarget {
 public:
  [[nodiscard]] virtual GcPhase phase() const = 0;
  [[nodiscard]] virtual OldUsage usage() const = 0;
  [[nodiscard]] virtual Bytes largest_free_block() const { return usage().free(); }
  [[nodiscard]] virtual GCStats& promotion_average() = 0;
  [[nodiscard]] virtual Picoseconds promotion_cost() const = 0;

  // For a mutator.
  virtual std::optional<Address> allocate(Words size) = 0;
  virtual std::optional<Address> grow_and_allocate(Words size) = 0;

  // If not, a request for a full collection begins with a young one.
  [[nodiscard]] virtual bool collects_young_too() const { return true; }
  // Whether it asks to be collected after a young collection that made room for the request.
  [[nodiscard]] virtual std::optional<Reason> should_collect(Bytes capacity_before_pause) const = 0;
  virtual void collect(const FullCollectionRequest& request, CollectionRecord& record) = 0;
  // After `collect`.
  virtual void resize(Bytes capacity_before_pause) = 0;
};

}  // namespace gcsim
