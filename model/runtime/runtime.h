#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "model/events/listener.h"
#include "model/objects/object_store.h"
#include "model/runtime/heap.h"
#include "model/runtime/jvm_config.h"
#include "model/runtime/reference_state.h"
#include "model/runtime/threads.h"
#include "model/time/timers.h"
#include "model/time/virtual_clock.h"

namespace gcsim {

// All of a JVM that is the same under every collector.
struct Runtime {
  Runtime(JvmConfig jvm_config, Listener& jvm_listener)
      : config(std::move(jvm_config)), listener(jvm_listener), clock(config.jdk.clock_tick), threads(config) {}

  [[nodiscard]] const Flags& flags() const { return config.flags; }
  [[nodiscard]] const CostTable& costs() const { return config.costs; }
  [[nodiscard]] const Jdk& jdk() const { return config.jdk; }
  [[nodiscard]] const ObjectLayout& layout() const { return config.layout; }

  // Every pointer is written through this, but for a collector's own moves.
  void store(Oop holder, std::uint32_t index, Oop target, Writer writer = Writer::mutator) {
    Oop& pointer = objects.pointers(holder)[index];
    if (!ObjectStore::is_fresh(holder)) heap->on_store({holder, index, pointer, target, writer});
    pointer = target;
  }

  // Takes the object just allocated out of the collection set, and counts it. Returns its new Oop.
  Oop pretenure(Oop object) {
    pretenured += to_bytes(objects[object].size());
    return objects.pretenure(object);
  }

  // After a full collection or a sweep, and before any resizing. Models Universe::update_heap_info_at_gc.
  void update_heap_info_at_gc() { references.heap_at_last_gc = heap->usage().whole(); }

  // Times a phase, until the result goes out of scope.
  [[nodiscard]] TraceTime time(const TimedPhase& phase) const { return {clock, listener, phase}; }

  const JvmConfig config;
  Listener& listener;
  VirtualClock clock;
  ObjectStore objects;
  Heap* heap = nullptr;  // The collector's, once that has been made.
  Threads threads;
  ReferenceState references;

  std::uint64_t classes = 0;                     // Loaded, if the trace says,
  std::uint64_t classes_at_last_collection = 0;  // and up to the last collection.
  Duration last_collection_end{};
  bool at_safepoint = false;
  std::uint64_t collections = 0;
  std::uint64_t full_collections = 0;
  Bytes pretenured;                    // In the whole run,
  Bytes pretenured_before_collection;  // and up to the last collection.
  // Under `measure_dead_promotions`: what the last evacuation promoted alive, and the objects allocated until then.
  std::vector<SizedObject> just_promoted;
  std::uint64_t allocated_when_promoted = 0;
};

}  // namespace gcsim
