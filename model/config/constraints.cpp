#include "model/config/constraints.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/base/java_size.h"
#include "model/config/buffer_reserves.h"

namespace gcsim {
namespace {

void settle_copy_buffer(Ergonomics& jvm, Words Flags::*size, CollectorParts readers) {
  const JvmSetup& setup = jvm.setup;
  const Flags& flags = jvm.flags;
  const Words least = to_words(flags.min_tlab_size) + room_for(setup.jdk.parallel.scavenge.plab_filler, setup.layout);
  if (setup.jdk.startup.raises_copy_buffers) jvm.unless_given(size, std::max(flags.*size, least));
  if (flags.*size >= least || !setup.has_part(readers)) return;
  throw InputError(fmt::format("{} ({}) must be at least {} words, which MinTLABSize calls for", flag_of(size).name,
                               (flags.*size).count, least.count));
}

}  // namespace

void check_constraints(Ergonomics& jvm) {
  const Flags& flags = jvm.flags;
  jvm.require_order(&Flags::min_heap_free_ratio, &Flags::max_heap_free_ratio);
  if (const Bytes reserve = to_bytes(tlab_reserve(jvm.setup)); flags.min_tlab_size < reserve) {
    throw InputError(
        fmt::format("MinTLABSize must be at least the {} bytes that a TLAB keeps at its end", reserve.count));
  }
  if (jvm.request.gives(&Flags::tlab_size) && flags.tlab_size < flags.min_tlab_size) {
    throw InputError(fmt::format("TLABSize ({}) must not be below MinTLABSize ({})", java_size(flags.tlab_size),
                                 java_size(flags.min_tlab_size)));
  }
  if (flags.max_tenuring_threshold == 0 && !flags.always_tenure) {
    throw InputError("-XX:-AlwaysTenure contradicts a MaxTenuringThreshold of 0");
  }
  settle_copy_buffer(jvm, &Flags::young_plab_size, part::kScavenge | part::kParNew | part::kG1);
  settle_copy_buffer(jvm, &Flags::old_plab_size, part::kScavenge | part::kG1);
}

}  // namespace gcsim
