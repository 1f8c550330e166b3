#include <cstring>

#include "sim/system/vectorized/byte_vector.h"
#include "sim/traces/binary/event_decoder.h"

namespace gcsim::gctb {

static_assert(offsetof(Event, operand) == 8 && offsetof(Event, detail) == 16 && offsetof(Event, kind) == 20);

std::size_t EventDecoder::apply_templates(CompiledFor, CodedEvents& coded, Draft draft) const {
  const Step* const steps = steps_.data();
  ByteVector counter = simde_mm256_set1_epi64x(static_cast<std::int64_t>(coded.counter));
  std::size_t unfinished = 0;
  const auto apply = [&](const Step& step, std::size_t i) {
    counter = simde_mm256_add_epi64(counter, load_vector(&step.advance));
    const ByteVector relative = simde_mm256_and_si256(counter, load_vector(&step.counter_masks));
    simde_mm256_storeu_si256(draft.events + i, simde_mm256_add_epi64(relative, load_vector(&step.constants)));
    draft.unfinished[unfinished] = static_cast<std::uint16_t>(i);
    unfinished += step.has_literals;
  };
  if (what_ == Of::events) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < draft.codes.size(); ++i) apply(steps[static_cast<std::uint8_t>(draft.codes[i])], i);
  } else {
    // A copy, so that a block with too few cannot make this read past them.
    std::array<std::uint16_t, kBatchSize> advances{};
    const std::size_t stored = coded.advances.copy(reinterpret_cast<char*>(advances.data()), sizeof advances);
    std::size_t gaps = 0;
#pragma GCC unroll 2
    for (std::size_t i = 0; i < draft.codes.size(); ++i) {
      const Step& step = steps[static_cast<std::uint8_t>(draft.codes[i])];
      counter = simde_mm256_add_epi64(counter, simde_mm256_set1_epi64x(std::int64_t{advances[gaps]} * step.is_gap));
      gaps += step.is_gap;
      apply(step, i);
    }
    coded.advances.remove_prefix(std::min(stored, gaps * sizeof advances[0]));
  }
  std::memcpy(&coded.counter, &counter, sizeof coded.counter);
  return unfinished;
}

}  // namespace gcsim::gctb
