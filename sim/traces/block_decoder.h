#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "sim/traces/binary_format.h"

namespace gcsim::gctb {

// Unpacks a block of events, a batch at a time, with no branch that depends on an event. A block that breaks the
// format's rules is an InputError.
class BlockDecoder {
 public:
  // `block` is what follows the type. ByteReader::kMargin bytes after it may be loaded.
  void start(std::string_view block);
  // None when the block is used up.
  std::span<const Event> next_batch();

 private:
  // A batch leaves half of the processor's first cache to whoever uses it.
  static constexpr std::size_t kBatchSize = 512;

  // A template, ready to be applied to subject and operand at once.
  struct alignas(64) Step {
    std::array<std::uint64_t, 2> constants{};
    std::array<std::uint64_t, 2> counter_masks{};
    std::array<std::uint64_t, 2> advance{};
    std::uint64_t detail_and_kind = 0;
    std::uint32_t has_literals = 0;
    std::array<std::uint8_t, 3> widths{};
    bool defined = false;
  };

  static Step step_for(const EventTemplate& stored);
  std::size_t apply_templates(std::string_view codes);
  void add_literals(std::string_view codes, std::size_t unfinished);

  std::array<Step, kMaxTemplates> steps_;
  std::array<Event, kBatchSize> batch_;
  std::array<std::uint32_t, kBatchSize + 1> unfinished_{};  // The events of the batch that have literals.
  std::array<std::uint64_t, 2> counter_{};
  std::string_view codes_;
  std::string_view literals_;
};

}  // namespace gcsim::gctb
