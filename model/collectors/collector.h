#pragma once

#include <optional>

#include "model/events/records.h"
#include "model/runtime/runtime.h"

namespace gcsim {

// A garbage collector, as the running JVM sees it. What others know of it is in its `CollectorDescriptor`.
class Collector {
 public:
  Collector() = default;
  Collector(const Collector&) = delete;
  Collector& operator=(const Collector&) = delete;
  virtual ~Collector() = default;

  [[nodiscard]] virtual Heap& heap() = 0;

  // Before anything is allocated: room for the objects of the class-data archive, each of which then comes to
  // `on_allocated`. Without it they are allocated as any others are.
  virtual std::optional<Space> make_room_for_archive(Words /*size*/) { return std::nullopt; }

  // Finds room for an object outside any TLAB, collecting if it must. Nothing means OutOfMemoryError.
  virtual std::optional<Address> allocate(Words size) = 0;
  // An object that may lie outside any TLAB now exists. Returns its Oop, which changes if it is pretenured.
  virtual Oop on_allocated(Oop object) { return object; }

  // `System.gc()`, class metadata or a tool asks for a full collection. For some causes a cycle may do instead.
  virtual void collect_on_request(GcCause cause, const Reason& reason) = 0;

  // When one of its background threads next has something to do, and doing that.
  [[nodiscard]] virtual Duration next_due() const { return Duration::max(); }
  virtual void run_due() {}

  // The program has ended, perhaps for want of memory.
  virtual void finish(RunRecord& /*run*/) {}
};

}  // namespace gcsim
