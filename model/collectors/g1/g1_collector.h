#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "model/collectors/collector.h"
#include "model/collectors/g1/archive_regions.h"
#include "model/collectors/g1/concurrent_cycle.h"
#include "model/collectors/g1/full_collection.h"
#include "model/collectors/g1/g1_heap.h"
#include "model/collectors/g1/g1_policy.h"
#include "model/collectors/g1/young_pause.h"

namespace gcsim {

// Garbage-First: which pauses an allocation leads to, and in what order. Models the slow paths of G1CollectedHeap.
class G1Collector final : public Collector {
 public:
  static const CollectorDescriptor kDescriptor;

  explicit G1Collector(Runtime& runtime);

  [[nodiscard]] Heap& heap() override { return heap_; }
  std::optional<Space> make_room_for_archive(Words size) override { return archive_.make_room(size); }
  std::optional<Address> allocate(Words size) override;
  Oop on_allocated(Oop object) override;
  void collect_on_request(GcCause cause, const Reason& reason) override;
  [[nodiscard]] Duration next_due() const override { return std::min(cycle_.next_due(), periodic_due_); }
  void run_due() override;
  void finish(RunRecord& run) override;

 private:
  std::optional<Space> refill_eden(Words size);
  std::optional<Space> allocate_humongous(Words size);
  // Without a pause.
  std::optional<Space> take_regions(Words size);
  std::optional<Space> collect_and_allocate(Words size, GcCause cause, const Reason& reason);
  [[nodiscard]] Reason lack_of_regions(Rule rule, Words size) const;

  void start_cycle(GcCause cause, const Reason& reason);
  void await_cycle();
  void collect_fully(GcCause cause, const Reason& reason, FullRequest request, Words waiting = {});

  Runtime& runtime_;
  G1Heap heap_;
  ArchiveRegions archive_{heap_};
  G1Policy policy_{heap_};
  ConcurrentCycle cycle_{heap_, policy_};
  YoungPauses young_{heap_, policy_, cycle_};
  Duration periodic_interval_;
  Duration periodic_due_;
  std::uint64_t periodic_collections_ = 0;
};

}  // namespace gcsim
