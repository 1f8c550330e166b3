#pragma once

// Walks of the heap that owe nothing to any collector's own tracing.

#include <stdexcept>
#include <vector>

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

// Takes out those that the roots do not reach, even through references, and returns their size. They may have been
// reclaimed since the last collection.
Bytes take_unreachable(std::vector<SizedObject>& candidates, const Runtime& runtime);

// The size of what only soft references keep alive, or only the final ones that wait for the finalizer thread. A
// collection marks through both, so it cannot tell.
Bytes bytes_held_only_by(ReferenceKind kind, const Runtime& runtime);

}  // namespace gcsim
