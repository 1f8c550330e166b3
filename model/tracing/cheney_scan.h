#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "model/references/reference_processor.h"
#include "model/references/tracer.h"
#include "model/spaces/space.h"
#include "model/tracing/evacuation.h"

namespace gcsim {

// Traces an evacuation on one thread, breadth first and without buffers: copies are scanned in the order in which they
// were made. Models the closures of DefNewGeneration.
class CheneyScan final : public Tracer {
 public:
  // It will scan the copies that are made from now on. Objects below the threshold's age go to `survivor_space`.
  CheneyScan(Evacuation& evacuation, Space& survivor_space, PromotionTarget& old, ReferenceProcessor& references,
             unsigned tenuring_threshold);

  void visit_roots(Worker& worker, std::span<Oop> roots);
  // Treats pointers of an object outside the collection set as roots.
  void scan_as_roots(Worker& worker, Oop holder, PointerRange range);

  // Scans all copies, and all that they lead to.
  bool step(Worker& worker) override;
  void keep_alive(Worker& worker, Oop holder, std::uint32_t index) override;
  [[nodiscard]] bool is_alive(Oop object) const override { return evacuation_.is_live(object); }
  [[nodiscard]] Bytes traced() const override { return evacuation_.live_bytes(); }

 private:
  static constexpr std::size_t kBatchSize = 48;

  struct Found {
    Oop* pointer;
    Oop holder;
    std::uint32_t index;
  };

  // Scans `copies` from `next` on, until it has caught up with those that scanning adds.
  template <class List>
  void scan_copies(Worker& worker, const List& copies, std::size_t& next);
  void scan(Worker& worker, Oop oop, PointerRange range);
  void visit_batch(Worker& worker);
  [[nodiscard]] bool counts_as_copied(Oop object) const;
  void scan_reference(Worker& worker, Oop oop, PointerRange range);
  // Returns whether the pointer names an object of the collection set afterwards.
  bool visit(Worker& worker, Oop& pointer);
  void visit_field(Worker& worker, Oop& pointer, Oop holder, std::uint32_t index);
  bool evacuate(Worker& worker, Oop oop);
  void handle_evacuation_failure(Worker& worker, Oop oop);

  Evacuation& evacuation_;
  ObjectStore& objects_;
  Heap& heap_;
  Space& survivor_space_;
  PromotionTarget& old_;
  ReferenceProcessor& references_;
  unsigned tenuring_threshold_;
  // Pointers into the collection set wait here, in their order, so that the host can fetch many targets at once.
  std::array<Found, kBatchSize> batch_{};
  std::size_t batched_ = 0;
  std::vector<Oop> survivors_;
  std::size_t next_survivor_ = 0;
  std::size_t next_promoted_;
  std::vector<Oop> unscanned_failures_;
  bool scanning_failures_ = false;
};

}  // namespace gcsim
