#pragma once

// A real instance has a 12-byte header and a trace's object has 16, so an instance that is all pointers has one more
// than its size gives it slots. Leaving that one out would hide what a dead wrapper keeps alive.

#include <cstdint>
#include <span>

#include "sim/recorder/heap_report.h"

namespace gcsim {

// How many of a new object's pointers the trace has room for.
std::uint32_t slots_for(const Activity& allocation);

// A new object that needs its last pointer grows by a word, and a nearby one that has a word to spare and the same fate
// shrinks by one. So the bytes allocated and the bytes that survived stay as they were. `pointers` and `survived` are
// the parts of a report that are about its new objects.
void resize_to_fit_pointers(std::span<Activity> activities, std::span<const ObjectNumber> pointers,
                            std::span<const std::uint8_t> survived);

// Moves a pointer that has no slot to a null slot. Failing that, it becomes null.
void fit_into_slots(std::span<ObjectNumber> pointers, std::uint32_t slot_count);

}  // namespace gcsim
