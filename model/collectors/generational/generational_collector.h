#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "model/collectors/collector.h"
#include "model/collectors/generational/old_generation.h"
#include "model/references/reference_processor.h"
#include "model/tracing/pause.h"

namespace gcsim {

// What Serial and CMS share: when to collect which generation, and what a pause consists of. A subclass supplies the
// old generation, and may replace DefNew. Models GenCollectedHeap and GenCollectorPolicy.
class GenerationalCollector : public Collector {
 public:
  std::optional<Placement> allocate(Runtime& runtime, Words size) override;
  void system_gc(Runtime& runtime) override;

 protected:
  struct PauseRequest {
    GcCause cause;
    // The reason to collect the old generation alone, if there is one; otherwise the reason to collect the young.
    Reason reason;
    bool full = false;
    SoftReferences soft = SoftReferences::by_policy;
    std::optional<Words> object;  // That is waiting for room.
  };

  explicit GenerationalCollector(const JvmConfig& config);

  [[nodiscard]] virtual OldGeneration& old() = 0;

  [[nodiscard]] virtual std::string_view young_name() const { return "DefNew"; }
  // Evacuates the young generation, finishing the `Evacuation`. Returns its first failure, or 0.
  virtual Words scavenge(Runtime& runtime, CollectionRecord& record);

  virtual void on_pause_begin(Runtime& /*runtime*/, const PauseRequest& /*request*/) {}
  // After a young collection, even a refused one, once the promotion average has its sample.
  virtual void on_young_step_end(Runtime& /*runtime*/) {}
  virtual void on_old_step_begin(Runtime& /*runtime*/, CollectionRecord& /*record*/) {}
  virtual void on_pause_end(Runtime& /*runtime*/) {}

  void pause(Runtime& runtime, const PauseRequest& request);
  // What a pause does, for one that is under way already. Returns whether it collected the old generation.
  bool collect(Runtime& runtime, const PauseRequest& request);
  // The reason why a young collection may not run now, if there is one.
  [[nodiscard]] std::optional<Reason> young_collection_is_unsafe(const Heap& heap);

  unsigned tenuring_threshold;
  ReferenceProcessor young_references{{.span = Span::young}};
  // A young collection has failed or been refused, or is expected to. While this is set, every collection is full.
  bool young_failed = false;

 private:
  struct YoungStep {
    std::optional<Collection> collection;  // None if it was refused.
    PromotionAttempt attempt;
    std::optional<Reason> full_reason;  // If it was refused or failed.
  };

  [[nodiscard]] static bool young_admits(Words size, const Flags& flags);
  std::optional<Placement> try_young(Runtime& runtime, Words size) const;
  std::optional<Placement> try_young_then_old(Runtime& runtime, Words size);
  [[nodiscard]] PauseRequest request_for(const Runtime& runtime, Words size);

  YoungStep young_step(Runtime& runtime, const PauseRequest& request);
  [[nodiscard]] std::optional<Reason> reason_for_old_step(const Heap& heap, const PauseRequest& request,
                                                          const YoungStep& young, Bytes old_capacity_before);
  Collection old_step(Runtime& runtime, const PauseRequest& request, Reason reason);
  void end(Runtime& runtime, Collection& collection);

  bool allocates_in_from_space_ = false;
};

}  // namespace gcsim
