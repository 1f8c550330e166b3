#pragma once

#include <cstdint>
#include <vector>

#include <jni.h>

#include "sim/recorder/agent/class_layouts.h"
#include "sim/recorder/agent/raw_heap.h"
#include "sim/recorder/heap_report.h"

namespace gcsim {

struct WatchedObject {
  jweak handle = nullptr;
  const Layout* layout = nullptr;
  std::uint32_t pointers = 0;
};

// The objects that are not yet known to be dead, in order of allocation. Nothing here calls the JVM, so it can be used
// during a collection.
class ObjectTable {
 public:
  void add(const WatchedObject& object);
  [[nodiscard]] std::size_t size() const { return objects_.size(); }

  // Before a collection: fills HeapReport::pointers and HeapReport::vanished. A pointer to an object that is not in the
  // table reads as null.
  void read_pointers(const RawHeap& heap, std::vector<ObjectNumber>& pointers, std::vector<ObjectNumber>& vanished);

  // After a collection: fills HeapReport::survived, forgets the dead, and adds their handles to `spent_handles`.
  void sweep(std::vector<std::uint8_t>& survived, std::vector<jweak>& spent_handles);

 private:
  void number_addresses(const RawHeap& heap, std::vector<ObjectNumber>& vanished);
  [[nodiscard]] ObjectNumber number_at(std::uintptr_t address) const;

  std::vector<WatchedObject> objects_;
  std::size_t pointer_count_ = 0;
  std::vector<const char*> addresses_;   // By object number.
  std::uintptr_t lowest_ = UINTPTR_MAX;  // Of all addresses so far.
  unsigned granule_bits_ = 0;
  // By granule from the lowest address, in pages that are made on demand. It is never cleared: `addresses_` shows up a
  // stale entry.
  std::vector<std::vector<ObjectNumber>> numbers_;
};

}  // namespace gcsim
