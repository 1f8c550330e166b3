#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "model/base/ids.h"
#include "model/events/events.h"
#include "model/spaces/space.h"
#include "model/spaces/tlab.h"

namespace gcsim {

// The heap in the terms that the tables and the log use. What is not young is old.
struct HeapUsage {
  Occupancy eden;
  Occupancy survivor;  // The survivor space that is in use.
  OldUsage old;

  [[nodiscard]] constexpr Occupancy young() const {
    return {eden.used + survivor.used, eden.capacity + survivor.capacity};
  }
  [[nodiscard]] constexpr Occupancy whole() const { return {young().used + old.used, young().capacity + old.capacity}; }
};

enum class Writer : std::uint8_t {
  mutator,
  reference_threads,  // The class library's, which deal with pending references.
  jvm,
};

// A pointer that is about to be overwritten.
struct Store {
  Oop holder;
  std::uint32_t index;
  const Oop& old_value;  // The pointer itself, so that only a barrier that reads it waits for the host's memory.
  Oop new_value;
  Writer writer;
};

// What the rest of the JVM asks of the heap. Each collector has its own, with its own spaces and barriers, in one
// address space. The objects themselves are in `Runtime::objects`. Models CollectedHeap.
class Heap : public TlabSource {
 public:
  [[nodiscard]] virtual HeapUsage usage() const = 0;
  [[nodiscard]] Occupancy eden_usage() const override { return usage().eden; }

  // The write barrier. It is not called for a holder that is fresh: such an object is in the collection set, and is
  // younger than any snapshot, so no remembered set and no marking needs to hear of it.
  virtual void on_store(const Store& store) = 0;
  // The read barrier of Reference.get(), for a referent that is not null.
  virtual void on_referent_load(Oop /*referent*/) {}
  // After `ReferenceState::newest_finalizer`, which is a static field, has been written.
  virtual void on_finalizer_list_store(Writer /*writer*/) {}
  // For a barrier that keeps something for each thread.
  virtual void on_thread_switch(ThreadId /*thread*/) {}
  virtual void on_thread_exit() {}

  // Whether a marking may follow the pointers of the objects that are allocated now, even after they have died.
  [[nodiscard]] virtual bool marks_from_dead_objects() const { return false; }

  // An evacuation has left a pointer from outside the collection set to an object that stays in it. It tells of no
  // other pointer.
  virtual void remember(Oop /*holder*/, std::uint32_t /*index*/) {}

  // Tells the listener how the program leaves it.
  virtual void report_exit() const {}

  // For the verifier: what is wrong with where the object lies, or with what is remembered of it, if anything is.
  [[nodiscard]] virtual std::optional<std::string_view> fault_in(Oop /*object*/, bool /*reachable*/) const {
    return std::nullopt;
  }
};

}  // namespace gcsim
