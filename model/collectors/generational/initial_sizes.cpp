#include "model/collectors/generational/initial_sizes.h"

#include "model/collectors/generational/generation_sizer.h"

namespace gcsim {

void size_generations(Ergonomics& jvm, const GenerationPolicy& policy) {
  switch (jvm.setup.jdk.startup.heap_sizing) {
    case HeapSizing::refusing: return size_generations_or_refuse(jvm, policy);
    case HeapSizing::correcting: return size_generations_and_correct(jvm, policy);
    case HeapSizing::balancing: return size_generations_and_balance(jvm, policy);
  }
}

}  // namespace gcsim
