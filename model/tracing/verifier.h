#pragma once

// Walks of the heap that owe nothing to any collector's own tracing.

#include <span>
#include <stdexcept>

#include "model/runtime/runtime.h"

namespace gcsim {

// A fault of gcsim's, not of its input.
class HeapCorrupted : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

// Throws unless all that the roots reach is still in the heap, no two objects overlap, and the heap finds no fault in
// any. For -XX:+VerifyBeforeGC and VerifyAfterGC.
void verify_heap(const Runtime& runtime);

// The size of those of `candidates` that the roots do not reach, even through references.
Bytes unreachable_bytes(std::span<const Oop> candidates, const Runtime& runtime);

// The size of what only soft references keep alive. A collection marks through those that it keeps, so it cannot tell.
Bytes softly_reachable_bytes(const Runtime& runtime);

}  // namespace gcsim
