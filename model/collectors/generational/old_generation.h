#pragma once

#include <optional>
#include <string_view>

#include "model/events/records.h"
#include "model/references/reference_processor.h"
#include "model/runtime/runtime.h"
#include "model/stats/gc_stats.h"

namespace gcsim {

// Why the old generation is to be collected, and how.
struct FullCollectionRequest {
  GcCause cause;
  SoftReferences soft = SoftReferences::by_policy;  // A last-ditch collection clears all, and leaves no dead wood.
  bool young_failed = false;                        // A young collection has failed or been refused.
  bool young_is_safe = true;
};

// The older of the two generations of Serial and CMS.
class OldGeneration {
 public:
  virtual ~OldGeneration() = default;

  // As the log spells it.
  [[nodiscard]] virtual std::string_view name() const = 0;
  [[nodiscard]] virtual OldUsage usage() const = 0;
  [[nodiscard]] virtual Bytes largest_free_block() const { return usage().free(); }
  [[nodiscard]] virtual GCStats& stats() = 0;
  [[nodiscard]] virtual Picoseconds promotion_cost(const CostTable& costs) const { return costs.promote_object; }

  // For the program.
  virtual std::optional<Address> allocate(Runtime& runtime, Words size) = 0;
  virtual std::optional<Address> grow_and_allocate(Runtime& runtime, Words size) = 0;
  // For a young collection, without buffers. It grows if it must.
  virtual std::optional<Address> promote(Runtime& runtime, Words size) = 0;

  // If not, a request for a full collection begins with a young one.
  [[nodiscard]] virtual bool collects_young_too(const Flags& /*flags*/) const { return true; }
  // Whether it asks to be collected after a young collection that made room for the request.
  [[nodiscard]] virtual std::optional<Reason> should_collect(Bytes capacity_before_pause) const = 0;
  virtual void collect(Runtime& runtime, const FullCollectionRequest& request, CollectionRecord& record) = 0;
  // After `collect`.
  virtual void resize(Runtime& runtime, Bytes capacity_before_pause) = 0;
};

}  // namespace gcsim
