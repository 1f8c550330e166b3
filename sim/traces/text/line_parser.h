#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/system/line_reader.h"
#include "sim/traces/text/line_shapes.h"

namespace gcsim {

// Applies a grammar to the lines of a file. Each line that means something becomes a record.
class LineParser {
 public:
  // Throws an InputError that says what was expected. Of the lines that share a shape, it sees only some.
  using Grammar = std::function<ParsedLine(std::string_view line)>;

  static constexpr std::size_t kRoom = LineReader::kMaxLines + 1;

  LineParser(LineReader lines, Grammar grammar);

  // Writes the numbers of the next records to `records`, which has room for kRoom. Returns how many,
  // which is 0 only at the end. A bad line throws only when it comes first, so what stands before it is used first.
  template <class Record>
  std::size_t parse_some(std::span<Record> records) {
    static_assert(sizeof(Record) == sizeof(LineNumbers) && std::is_trivially_copyable_v<Record>);
    return parse_into(std::as_writable_bytes(records).data());
  }

  // Of the latest records. At the end of the file, first_line is its last.
  [[nodiscard]] std::uint64_t first_line() const { return first_line_; }
  [[nodiscard]] const std::uint16_t* lines_from_first() const { return line_indices_.data(); }
  [[nodiscard]] const std::uint8_t* meanings() const { return meanings_.data(); }

  [[nodiscard]] const std::string& name() const { return lines_.name(); }
  [[nodiscard]] std::optional<double> progress() const { return lines_.progress(); }

  // "NAME:LINE" for each of `count` lines that are counted from first_line, for as long as this lives.
  [[nodiscard]] std::function<std::string(std::size_t)> places(const std::uint16_t* lines, std::size_t count) const;

 private:
  std::size_t parse_into(std::byte* numbers);
  // Returns false for a bad line.
  bool parse_new_shape(std::string_view line, std::size_t index, RecordArrays& records);

  LineShapes shapes_;
  LineReader lines_;
  Grammar grammar_;
  std::uint64_t first_line_ = 0;
  std::vector<std::uint16_t> line_indices_;  // For each record.
  std::vector<std::uint8_t> meanings_;
};

}  // namespace gcsim
