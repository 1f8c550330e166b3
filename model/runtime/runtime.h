#pragma once

#include <cstdint>
#include <utility>

#include "model/collectors/generational/generational_heap.h"
#include "model/events/listener.h"
#include "model/runtime/jvm_config.h"
#include "model/runtime/reference_state.h"
#include "model/runtime/threads.h"
#include "model/time/virtual_clock.h"

namespace gcsim {

// All of a JVM that is the same under every collector. Collectors are handed it and keep no pointer to it, so that a
// JVM can be copied.
struct Runtime {
  Runtime(JvmConfig jvm_config, Listener& first_listener)
      : config(std::move(jvm_config)),
        clock(config.jdk.clock_tick),
        heap(config.geometry),
        threads(config.flags),
        listener(&first_listener) {}

  [[nodiscard]] const Flags& flags() const { return config.flags; }
  [[nodiscard]] const CostTable& costs() const { return config.costs; }
  [[nodiscard]] Listener& log() const { return *listener; }

  JvmConfig config;
  VirtualClock clock;
  Heap heap;
  Threads threads;
  ReferenceState references;
  Listener* listener;
  std::uint64_t collections = 0;
  Bytes pretenured_since_collection;
};

}  // namespace gcsim
