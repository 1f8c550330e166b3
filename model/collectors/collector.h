#pragma once

#include <memory>
#include <optional>

#include "model/events/records.h"
#include "model/runtime/runtime.h"

namespace gcsim {

// Where a new object goes.
struct Placement {
  Address address;
  bool old = false;
};

// A garbage collector, as the rest of the JVM sees it.
class Collector {
 public:
  virtual ~Collector() = default;
  [[nodiscard]] virtual std::unique_ptr<Collector> clone() const = 0;

  // Before the program's first event.
  virtual void start(Runtime& /*runtime*/) {}

  // Finds room for an object outside any TLAB, collecting if it must. Nothing means OutOfMemoryError.
  virtual std::optional<Placement> allocate(Runtime& runtime, Words size) = 0;
  // The object that `allocate` placed in the old generation now exists.
  virtual void on_pretenured(Runtime& /*runtime*/, Ref /*object*/) {}
  virtual void system_gc(Runtime& runtime) = 0;

  // When it next has something to do beside the program, and doing that.
  [[nodiscard]] virtual Duration next_due() const { return Duration::max(); }
  virtual void run_due(Runtime& /*runtime*/) {}

  // The program has ended, perhaps for want of memory.
  virtual void finish(Runtime& /*runtime*/, RunRecord& /*run*/) {}
};

}  // namespace gcsim
