#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "sim/system/instruction_set.h"
#include "sim/traces/binary/binary_format.h"

namespace gcsim::gctb {

// Unpacks a block of events, a batch at a time, with no branch that depends on an event. A block that breaks the
// format's rules is an InputError.
class BlockDecoder {
 public:
  // `block` is what follows the type. ByteReader::kMargin bytes after it may be loaded.
  void start(std::string_view block, TraceVersion version);
  // None when the block is used up.
  std::span<const Event> next_batch();

 private:
  // A batch leaves half of the processor's first cache to whoever uses it.
  static constexpr std::size_t kBatchSize = 512;

  // A template, ready to be applied to all of an Event at once.
  struct alignas(128) Step {
    std::array<std::uint64_t, 4> constants{};
    std::array<std::uint64_t, 4> counter_masks{};
    std::array<std::uint64_t, 4> advance{};
    std::uint32_t has_literals = 0;
    std::array<std::uint8_t, 3> widths{};
    bool defined = false;
  };

  static Step step_for(const EventTemplate& stored, TraceVersion version);
  std::size_t apply_templates(Baseline, std::string_view codes);
  std::size_t apply_templates(Avx2, std::string_view codes);
  void add_literals(std::string_view codes, std::size_t unfinished);

  std::array<Step, kMaxTemplates> steps_;
  std::array<Event, kBatchSize + 1> batch_;                 // The store of an event runs over into the next.
  std::array<std::uint32_t, kBatchSize + 1> unfinished_{};  // The events of the batch that have literals.
  TraceVersion version_ = TraceVersion::sizes;
  std::uint64_t counter_ = 0;
  std::string_view codes_;
  std::string_view literals_;
};

}  // namespace gcsim::gctb
