#pragma once

#include <optional>
#include <span>

#include "model/collectors/generational/generational_heap.h"
#include "model/collectors/generational/generations.h"
#include "model/tracing/pause.h"

namespace gcsim {

struct PauseRequest {
  GcCause cause;
  Reason reason;  // Why the pause was asked for.
  bool full = false;
  SoftReferences soft = SoftReferences::by_policy;
  std::optional<Words> allocation;  // The size of the object that is waiting for room.
};

// The moments of a pause at which a concurrent cycle has something to do, in their order.
class PauseObserver {
 public:
  virtual ~PauseObserver() = default;

  virtual void on_pause_begin(const PauseRequest& request) = 0;
  virtual void on_scavenge_begin() = 0;
  virtual void on_scavenge_end(std::span<const Oop> promoted) = 0;
  // After a young step, even a refused one.
  virtual void on_promotion_sampled() = 0;
  virtual void on_old_step_begin(CollectionRecord& record) = 0;
  virtual void on_pause_end() = 0;
};

// What a pause of Serial or CMS consists of: a young step, an old step or both, and then resizing. Models
// GenCollectedHeap::do_collection and, for JDK 25, SerialHeap::collect_at_safepoint.
class GenerationalPauses {
 public:
  GenerationalPauses(Runtime& jvm, GenerationalHeap& generations, YoungGeneration& young, OldGeneration& old_generation,
                     PauseObserver* observer = nullptr);

  void collect(const PauseRequest& request);

  // The reason why a young collection may not run now, if there is one.
  [[nodiscard]] std::optional<Reason> young_collection_is_unsafe() const;
  // Whether an object is below PretenureSizeThreshold.
  [[nodiscard]] bool is_below_pretenure_size(Words size) const {
    const Words threshold = to_words(runtime.flags().pretenure_size_threshold);
    return threshold == Words{} || size < threshold;
  }

  Runtime& runtime;
  GenerationalHeap& heap;
  OldGeneration& old;

  // A young collection has failed or been refused, or is expected to, and no collection has made room since. Meanwhile
  // each failed allocation asks for a full collection. Models GenCollectedHeap::incremental_collection_failed.
  [[nodiscard]] bool young_failed() const { return young_failed_; }
  // A concurrent sweep has made room.
  void clear_young_failed() { young_failed_ = false; }
  // The last full collection left the heap so tight that mutators may use from-space.
  [[nodiscard]] bool allocates_in_from_space() const { return allocates_in_from_space_; }
  // An object that misses eden may try the old generation before it asks for a collection.
  [[nodiscard]] bool is_almost_full() const { return young_failed_ || eden_was_left_in_use_; }
  // JDK 25 gives each collection a pause of its own, and remembers no failure.
  [[nodiscard]] bool collects_apart() const { return !runtime.jdk().promotion_rules.full_follows_young; }

 private:
  struct YoungStep {
    std::optional<Collection> collection;  // None if it was refused.
    PromotionAttempt attempt;
    std::optional<Reason> full_reason;  // If it was refused or failed.
  };

  void collect_together(const PauseRequest& request);
  void collect_apart(const PauseRequest& request);
  [[nodiscard]] bool begins_with_young_step(const PauseRequest& request) const;
  YoungStep young_step(Pause& pause, const PauseRequest& request);
  // Returns the reason for a full collection, if a promotion failed.
  std::optional<Reason> run_scavenge(CollectionRecord& record);
  [[nodiscard]] std::optional<Reason> reason_for_old_step(const PauseRequest& request, const YoungStep& young,
                                                          Bytes old_capacity_before) const;
  Collection old_step(Pause& pause, const PauseRequest& request, const Reason& reason);
  void end(Collection& collection);
  void resize(bool collected_old, Bytes old_capacity_before);
  [[nodiscard]] PromotionAttempt attempt_now() const;

  YoungGeneration& young_;
  PauseObserver* observer_;
  unsigned tenuring_threshold_;
  bool young_failed_ = false;
  bool allocates_in_from_space_ = false;
  bool eden_was_left_in_use_ = false;  // By a full collection, if collections are apart.
};

}  // namespace gcsim
