#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "sim/system/instruction_set.h"
#include "sim/traces/binary/binary_format.h"

namespace gcsim::gctb {

// Events that are still to be decoded. `kMargin` bytes after each part may be loaded.
struct CodedEvents {
  static constexpr std::size_t kMargin = 32;

  std::uint64_t counter = 0;
  std::string_view codes;
  std::string_view literals;
  std::string_view advances;  // Only an outline has them.
};

// Applies a list of templates, with no branch that depends on an event. Whatever breaks the format's rules is an
// InputError.
class EventDecoder {
 public:
  // A batch leaves half of the processor's first cache to whoever uses it.
  static constexpr std::size_t kBatchSize = 512;

  enum class Of : std::uint8_t { events, outline };

  // Takes `count` templates from the front of `bytes`.
  EventDecoder(std::string_view& bytes, std::size_t count, TraceVersion version, Of what);

  // Takes a batch from the front of `coded`, and returns its size. It may write one event more than that.
  std::size_t decode(CodedEvents& coded, Event* batch) const;

 private:
  // A template, ready to be applied to all of an Event at once.
  struct alignas(128) Step {
    std::array<std::uint64_t, 4> constants{};
    std::array<std::uint64_t, 4> counter_masks{};
    std::array<std::uint64_t, 4> advance{};
    // So a code without a template is caught among the literals, at no cost to the other events.
    std::uint32_t has_literals = 1;
    std::uint32_t is_gap = 0;
    std::array<std::uint8_t, 3> widths{};
    bool defined = false;
  };

  // A batch whose literals are still to be added.
  struct Draft {
    std::string_view codes;
    Event* events;
    std::uint16_t* unfinished;  // The events that have literals.
  };

  [[nodiscard]] Step step_for(const EventTemplate& stored) const;
  // These return how many events are unfinished.
  std::size_t apply_templates(Baseline, CodedEvents& coded, Draft draft) const;
  std::size_t apply_templates(Avx2, CodedEvents& coded, Draft draft) const;
  void add_literals(CodedEvents& coded, Draft draft, std::size_t unfinished) const;

  std::array<Step, kMaxTemplates> steps_;
  TraceVersion version_;
  Of what_;
};

}  // namespace gcsim::gctb
