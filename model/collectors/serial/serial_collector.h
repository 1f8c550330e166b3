#pragma once

#include <memory>
#include <optional>

#include "model/collectors/collector.h"
#include "model/collectors/generational/allocation_policy.h"
#include "model/collectors/serial/make_young_generation.h"
#include "model/collectors/serial/tenured_buffers.h"
#include "model/collectors/serial/tenured_generation.h"

namespace gcsim {

// DefNew over Tenured, or with -XX:+UseParNewGC alone, ParNew over Tenured.
class SerialCollector final : public Collector {
 public:
  static const CollectorDescriptor kDescriptor;

  explicit SerialCollector(Runtime& runtime)
      : heap_(runtime, [this] { return old_.usage(); }),
        old_(runtime, heap_),
        buffers_(runtime.config, old_),
        young_(make_young_generation(runtime, heap_, old_, buffers_)),
        pauses_(runtime, heap_, *young_, old_) {}

  [[nodiscard]] Heap& heap() override { return heap_; }
  std::optional<Space> make_room_for_archive(Words size) override { return heap_.make_room_for_archive(old_, size); }
  std::optional<Address> allocate(Words size) override { return allocate_or_collect(pauses_, size); }
  Oop on_allocated(Oop object) override { return heap_.pretenure_if_old(object); }
  void collect_on_request(GcCause cause, const Reason& reason) override {
    pauses_.collect({.cause = cause, .reason = reason, .full = true});
  }

 private:
  GenerationalHeap heap_;
  TenuredGeneration old_;
  TenuredBuffers buffers_;
  std::unique_ptr<YoungGeneration> young_;
  GenerationalPauses pauses_;
};

}  // namespace gcsim
