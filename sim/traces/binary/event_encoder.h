#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/traces/binary/binary_format.h"

namespace gcsim::gctb {

// Turns events into templates, codes and literals. An event that keeps coming gets a template of its own, and then
// takes one byte. Any other shares a template with those whose literals are as wide.
class EventEncoder {
 public:
  // A block stays in the processor's second cache while it is checked and decoded.
  static constexpr std::size_t kMostEvents = std::size_t{1} << 16;

  EventEncoder();

  // Starts anew, from that counter. Returns how many of the events it had room for.
  std::size_t encode(std::span<const Event> events, std::uint64_t counter);

  // The best counter for the events that follow.
  [[nodiscard]] std::uint64_t next_counter() const { return newest_id_; }
  // The `EventsHeader` and the templates.
  [[nodiscard]] std::string head() const;
  // Of the events [first, end).
  [[nodiscard]] std::string_view codes(std::size_t first, std::size_t end) const {
    return {&codes_[first], end - first};
  }
  [[nodiscard]] std::string_view literals(std::size_t first, std::size_t end) const {
    return {&literals_[literal_starts_[first]], literal_starts_[end] - literal_starts_[first]};
  }
  // How far each gap moves the counter.
  [[nodiscard]] std::string_view advances() const { return advances_; }

 private:
  static constexpr std::uint16_t kNoCode = kMaxTemplates;
  // An `EventTemplate`. To write its bytes one by one and then read them as words would stall the processor.
  using TemplateWords = std::array<std::uint64_t, 3>;
  struct Candidate {
    TemplateWords exact{};
    std::uint16_t sightings = 0;
    std::uint16_t code = kNoCode;
  };

  void add(const Event& event);
  std::uint16_t exact_code(const TemplateWords& exact);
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
  std::vector<std::uint32_t> literal_starts_;  // By event.
  std::string advances_;

  std::vector<Candidate> candidates_;        // By hash. One without a code gives way to the next that comes.
  std::vector<std::uint16_t> shared_codes_;  // By kind and forms.
};

}  // namespace gcsim::gctb
