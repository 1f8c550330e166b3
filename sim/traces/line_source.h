#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "sim/traces/event_source.h"
#include "sim/traces/line_parser.h"

namespace gcsim {

// What readers of formats with one record a line share: the batch, and the line that each of its events came from.
class LineSource : public EventSource {
 public:
  [[nodiscard]] std::string locate(std::size_t index_in_batch) const final {
    return place(first_line_ + line_indices_[index_in_batch]);
  }

  [[nodiscard]] Locator keep_locations(std::size_t batch_size) const final {
    return [this, first_line = first_line_,
            indices = std::vector(line_indices_.data(), line_indices_.data() + batch_size)](
               std::size_t index_in_batch) { return place(first_line + indices[index_in_batch]); };
  }

  [[nodiscard]] std::optional<double> progress() const final { return parser_.lines().progress(); }

 protected:
  // Adds the events of one line to the batch.
  class Output {
   public:
    void add(const Event& event) { next() = event; }
    Event& next() {
      line_indices_[size_] = line_index_;
      return events_[size_++];
    }

   private:
    friend LineSource;
    Output(Event* events, std::uint16_t* line_indices) : events_(events), line_indices_(line_indices) {}

    Event* events_;
    std::uint16_t* line_indices_;
    std::size_t size_ = 0;
    std::uint16_t line_index_ = 0;
  };

  LineSource(LineReader lines, LineParser::Grammar grammar, std::size_t max_events_a_line)
      : parser_(std::move(lines), grammar),
        events_(max_events_a_line * LineReader::kMaxLines),
        line_indices_(events_.size()) {}

  // Calls `translate(meaning, numbers, output)` for lines until there is a batch, which is empty at the end of the
  // file.
  template <class Translator>
  std::span<const Event> translate_lines(Translator translate) {
    Output output{events_.data(), line_indices_.data()};
    while (output.size_ == 0) {
      const auto first_line =
          parser_.parse_some([&](std::uint8_t meaning, const LineNumbers& numbers, std::size_t index) {
            output.line_index_ = static_cast<std::uint16_t>(index);
            translate(meaning, numbers, output);
          });
      if (!first_line) break;
      first_line_ = *first_line;
    }
    return batch_of(output);
  }

  // For events that the end of the file brings about.
  Output output_after_last_line() {
    first_line_ = parser_.lines().first_unconsumed_line() - 1;
    return {events_.data(), line_indices_.data()};
  }
  static std::span<const Event> batch_of(const Output& output) { return {output.events_, output.size_}; }

  [[nodiscard]] const std::string& name() const { return parser_.lines().name(); }
  // The line that is being translated into `output`.
  [[nodiscard]] std::uint64_t line_of(const Output& output) const {
    return parser_.lines().first_unconsumed_line() + output.line_index_;
  }

 private:
  [[nodiscard]] std::string place(std::uint64_t line) const { return fmt::format("{}:{}", name(), line); }

  LineParser parser_;
  std::vector<Event> events_;
  std::vector<std::uint16_t> line_indices_;  // For each event, its line counted from first_line_.
  std::uint64_t first_line_ = 0;
};

}  // namespace gcsim
