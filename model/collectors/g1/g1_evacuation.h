#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "model/collectors/g1/card_roots.h"
#include "model/collectors/g1/copy_buffers.h"
#include "model/collectors/g1/pause_work.h"
#include "model/references/reference_processor.h"
#include "model/time/executor.h"
#include "model/tracing/evacuation.h"

namespace gcsim {

// Copies what lives in the regions of a young or mixed pause, on GC workers and depth first. A queue holds pointers
// whose targets are still to be copied. Models G1ParScanThreadState.
class G1Evacuation final : public Evacuation, private Tracer {
 public:
  struct Setup {
    CopyDestination& survivor;
    CopyDestination& old;
    ReferenceProcessor& references;
    unsigned tenuring_threshold;
    unsigned workers;
  };

  G1Evacuation(G1Heap& heap, CollectionRecord& collection, FlatArray<Oop>& promoted, const Setup& setup,
               PauseWork& work);

  // `rounds` calls `evacuate` once, and again for each batch of optional regions. References are processed after it.
  void run(const std::function<void()>& rounds);
  // Of the regions that have joined the collection set. The sets are theirs, in the order in which they are merged.
  void evacuate(std::span<const std::shared_ptr<RememberedSet>> sets);
  // Dirties the cards that the workers have logged, once it is known which regions stay.
  void hand_over_logs();

 private:
  // What each worker has.
  struct Copier {
    CopyDestination::Lab survivor;
    CopyDestination::Lab old;
    unsigned tenuring_threshold;
    bool old_is_full = false;
    bool is_trimming = false;
    CardRoots::Claim claim{};
    CardLog log{};
    std::size_t last_logged = kUnlimited;
  };

  [[nodiscard]] bool is_alive(Oop object) const override { return is_live(object); }
  [[nodiscard]] Bytes traced() const override { return live_bytes(); }
  void keep_alive(Worker& worker, Oop holder, std::uint32_t index) override;
  void on_pending(Worker& worker, Oop reference) override;
  bool step(Worker& worker) override { return drain_one(worker, copier_of(worker), 0); }

  // The thread that called for the pause borrows the first worker's.
  Copier& copier_of(const Worker& worker) { return copiers_[worker.index < copiers_.size() ? worker.index : 0]; }

  void merge(std::span<const std::shared_ptr<RememberedSet>> sets);
  bool step_from_roots(Worker& worker);
  bool take_next_root(Worker& worker, Copier& copier);
  void evacuate_root(Worker& worker, Copier& copier, Oop& root);
  void push_finalizer_list(Worker& worker, Copier& copier, bool scans_its_card);
  void visit_finalizer_list(Worker& worker, Copier& copier);
  bool drain_one(Worker& worker, Copier& copier, std::size_t floor);
  void visit(Worker& worker, Copier& copier, Oop holder, std::uint32_t index);
  void copy(Worker& worker, Copier& copier, Oop oop);
  Address allocate_slowly(Worker& worker, Copier& copier, Words size, bool& stays_young);
  void make_old(Worker& worker, Oop oop, Address address, bool aged, bool was_young);
  void leave_in_place(Worker& worker, Copier& copier, Oop oop);

  void push_contents(Worker& worker, Copier& copier, Oop oop);
  void push_reference_contents(Worker& worker, Copier& copier, Oop oop);
  void push_chunk(Worker& worker, Copier& copier, Oop array, std::uint64_t length, std::uint64_t first,
                  std::uint64_t count);
  void push(Worker& worker, Copier& copier, Oop holder, std::uint32_t index, Oop target);
  void note_tracked_target(Copier& copier, Oop holder, std::uint32_t index, Oop target);
  [[nodiscard]] bool needs_cards(Oop holder);
  [[nodiscard]] bool is_remembered(Oop target);
  void log_card(Copier& copier, Oop holder, std::uint32_t index, Oop target);
  static void log_once(Copier& copier, std::size_t card);
  void log_failed_objects();

  PauseWork& work_;
  G1Heap& heap_;
  Setup setup_;
  Executor executor_;
  CardRoots card_roots_;
  std::uint32_t chunk_;
  std::size_t trim_floor_;
  std::vector<Copier> copiers_;
  bool has_merged_log_ = false;
  bool has_pushed_finalizers_ = false;
  std::size_t next_root_ = 0;
  std::vector<WorkItem> into_optional_;  // Pointers into regions that may yet join the collection set.
  std::vector<WorkItem> extra_roots_;    // Those of them that this round takes.
};

}  // namespace gcsim
