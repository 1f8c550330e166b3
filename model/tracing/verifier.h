#pragma once

// Walks of the heap that owe nothing to any collector's own tracing.

#include <span>
#include <stdexcept>

#include "model/collectors/generational/generational_heap.h"
#include "model/runtime/reference_state.h"

namespace gcsim {

// A fault of gcsim's, not of its input.
class HeapCorrupted : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

// Throws unless all that the roots reach is still in the heap, each object lies within the used part of a space and
// overlaps no other, and each pointer from old to young is on a dirty card. For -XX:+VerifyBeforeGC and VerifyAfterGC.
void verify_heap(const Heap& heap, const ReferenceState& references, OldUsage old);

// The size of those of `candidates` that the roots do not reach, even through references.
Bytes unreachable_bytes(std::span<const Ref> candidates, const ObjectStore& objects, const ReferenceState& references);

}  // namespace gcsim
