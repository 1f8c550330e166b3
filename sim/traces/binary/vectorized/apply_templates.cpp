#include <cstring>

#include "sim/system/vectorized/byte_vector.h"
#include "sim/traces/binary/block_decoder.h"

namespace gcsim::gctb {

static_assert(offsetof(Event, operand) == 8 && offsetof(Event, detail) == 16 && offsetof(Event, kind) == 20);

std::size_t BlockDecoder::apply_templates(CompiledFor, std::string_view codes) {
  const Step* const steps = steps_.data();
  ByteVector counter = simde_mm256_set1_epi64x(static_cast<std::int64_t>(counter_));
  std::size_t unfinished = 0;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < codes.size(); ++i) {
    const Step& step = steps[static_cast<std::uint8_t>(codes[i])];
    counter = simde_mm256_add_epi64(counter, load_vector(&step.advance));
    const ByteVector relative = simde_mm256_and_si256(counter, load_vector(&step.counter_masks));
    simde_mm256_storeu_si256(&batch_[i], simde_mm256_add_epi64(relative, load_vector(&step.constants)));
    unfinished_[unfinished] = static_cast<std::uint32_t>(i);
    unfinished += step.has_literals;
  }
  std::memcpy(&counter_, &counter, sizeof counter_);
  return unfinished;
}

}  // namespace gcsim::gctb
