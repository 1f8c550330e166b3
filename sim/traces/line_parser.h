#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "model/input_error.h"
#include "sim/traces/line_reader.h"
#include "sim/traces/line_shapes.h"
#include "sim/traces/words.h"

namespace gcsim {

// Applies a grammar to the lines of a file.
class LineParser {
 public:
  // Throws an InputError that says what was expected.
  using Grammar = ParsedLine (*)(std::string_view line);

  LineParser(LineReader lines, Grammar grammar) : lines_(std::move(lines)), grammar_(grammar) {}

  // Parses up to LineReader::kMaxLines lines, and calls `visit(meaning, numbers, index)` for each that means something.
  // Returns the number of the line of index 0, or nothing at the end of the file. A bad line throws only when it comes
  // first, so that what stands before it is always used first.
  template <class Visitor>
  std::optional<std::uint64_t> parse_some(Visitor&& visit) {
    const Lines lines = lines_.peek();
    if (lines.ends.empty()) return std::nullopt;
    std::size_t index = 0;
    for (std::size_t start = 0; index < lines.ends.size(); ++index) {
      const std::size_t end = lines.ends[index];
      const std::string_view line{lines.text + start, end - start};
      start = end;
      if (const LineShape* shape = shapes_.find(line)) [[likely]] {
        if (shape->meaning() != ParsedLine::kNothing) visit(shape->meaning(), shape->numbers_of(line.data()), index);
      } else if (const std::optional<ParsedLine> parsed = parse_new_shape(line, index == 0)) {
        if (parsed->meaning != ParsedLine::kNothing) visit(parsed->meaning, parsed->numbers, index);
      } else {
        break;
      }
    }
    lines_.consume(index);
    return lines.first_number;
  }

  [[nodiscard]] const LineReader& lines() const { return lines_; }

 private:
  [[gnu::noinline]] std::optional<ParsedLine> parse_new_shape(std::string_view line, bool comes_first) {
    try {
      if (has_lone_carriage_return(line)) throw InputError(std::string{kLoneCarriageReturn});
      const ParsedLine parsed = grammar_(line);
      shapes_.learn(line, parsed);
      return parsed;
    } catch (const InputError& error) {
      if (comes_first) lines_.fail(error.what());
      return std::nullopt;
    }
  }

  LineShapes shapes_;
  LineReader lines_;
  Grammar grammar_;
};

}  // namespace gcsim
