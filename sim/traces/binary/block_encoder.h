#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "sim/traces/binary/binary_format.h"

namespace gcsim::gctb {

// Packs events into one block after another. An event that keeps coming gets a template of its own, and then takes
// one byte. Any other shares a template with those whose literals are as wide.
class BlockEncoder {
 public:
  BlockEncoder();

  // Returns how many of the events the block had room for.
  std::size_t add(std::span<const Event> events);
  [[nodiscard]] bool empty() const { return events_ == 0; }
  // Appends the block to `out`, and starts the next.
  void take_block(std::string& out);

 private:
  static constexpr std::uint16_t kNoCode = kMaxTemplates;
  struct Candidate {
    EventTemplate exact;
    std::uint16_t sightings = 0;
    std::uint16_t code = kNoCode;
  };

  void add(const Event& event);
  std::uint16_t exact_code(const EventTemplate& exact);
  std::uint16_t shared_code(EventTemplate shared);
  void move_to_literal(std::uint64_t& value, FieldForm& form);
  std::uint16_t define(const EventTemplate& added);

  std::uint64_t first_counter_ = 0;
  std::uint64_t counter_ = 0;
  std::uint64_t newest_id_ = 0;
  std::vector<EventTemplate> templates_;
  std::vector<char> codes_;
  std::size_t events_ = 0;
  std::vector<char> literals_;
  std::size_t literal_bytes_ = 0;

  std::vector<Candidate> candidates_;        // By hash. One without a code gives way to the next that comes.
  std::vector<std::uint16_t> shared_codes_;  // By kind and forms.
};

}  // namespace gcsim::gctb
