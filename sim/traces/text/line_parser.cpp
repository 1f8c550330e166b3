#include "sim/traces/text/line_parser.h"

#include <cstring>
#include <utility>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "sim/system/words.h"

namespace gcsim {

LineParser::LineParser(LineReader lines, Grammar grammar)
    : lines_(std::move(lines)), grammar_(std::move(grammar)), line_indices_(kRoom), meanings_(kRoom) {}

std::size_t LineParser::parse_into(std::byte* numbers) {
  RecordArrays records{numbers, line_indices_.data(), meanings_.data()};
  while (records.count == 0) {
    const Lines lines = lines_.peek();
    first_line_ = lines_.first_unconsumed_line();
    if (lines.count == 0) {
      --first_line_;
      break;
    }
    std::size_t index = shapes_.parse_known(lines, 0, records);
    while (index < lines.count && parse_new_shape(lines[index], index, records)) {
      index = shapes_.parse_known(lines, index + 1, records);
    }
    lines_.consume(index);
  }
  return records.count;
}

bool LineParser::parse_new_shape(std::string_view line, std::size_t index, RecordArrays& records) {
  try {
    if (has_lone_carriage_return(line)) throw InputError(std::string{kLoneCarriageReturn});
    const ParsedLine parsed = grammar_(line);
    shapes_.learn(line, parsed);
    if (parsed.meaning == ParsedLine::kNothing) return true;
    std::memcpy(records.numbers + records.count * sizeof(LineNumbers), &parsed.numbers, sizeof(LineNumbers));
    records.line_indices[records.count] = static_cast<std::uint16_t>(index);
    records.meanings[records.count++] = parsed.meaning;
    return true;
  } catch (const InputError& error) {
    if (index == 0) lines_.fail(error.what());
    return false;
  }
}

std::function<std::string(std::size_t)> LineParser::places(const std::uint16_t* lines, std::size_t count) const {
  return [this, first = first_line_, kept = std::vector(lines, lines + count)](std::size_t index) {
    return fmt::format("{}:{}", name(), first + kept[index]);
  };
}

}  // namespace gcsim
