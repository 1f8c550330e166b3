#pragma once

#include <cstdint>

#include "model/base/units.h"
#include "model/objects/object.h"
#include "model/time/worker.h"

namespace gcsim {

// The part of the heap that a collection covers: the collection set, all else, or both.
enum class Span : std::uint8_t { young, old, heap };

class Liveness {
 public:
  virtual ~Liveness() = default;

  // Whether this collection has reached the object, or does not cover it. It may be fresh, but not null.
  [[nodiscard]] virtual bool is_alive(Oop object) const = 0;
};

// What reference processing needs of the collection that it is part of.
class Tracer : public Liveness {
 public:
  // Treats a pointer of `holder` as strong. What that reaches is left to `step`.
  virtual void keep_alive(Worker& worker, Oop holder, std::uint32_t index) = 0;
  // Is told of each reference that has been linked into the pending list, from the list's head on.
  virtual void on_pending(Worker& /*worker*/, Oop /*reference*/) {}
  // One piece of following what was kept alive; false if the worker has none.
  virtual bool step(Worker& worker) = 0;
  // Copied or marked so far.
  [[nodiscard]] virtual Bytes traced() const = 0;
  // From here on only the calling thread traces.
  virtual void set_single_threaded_mode() {}
};

}  // namespace gcsim
