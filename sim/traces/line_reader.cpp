#include "sim/traces/line_reader.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "model/input_error.h"
#include "sim/traces/words.h"

namespace gcsim {
namespace {

// The first characters of a trace are ASCII, so a wider encoding shows in a mark or in a zero beside them.
bool is_wide_text(std::string_view start) {
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) return true;
  return start.size() >= 4 && (start[0] == 0) != (start[1] == 0) && (start[2] == 0) == (start[0] == 0) &&
         (start[3] == 0) == (start[1] == 0);
}

bool is_comment(std::string_view line, std::string_view marks) {
  const std::string_view word = WordCursor{line}.next();
  return word.empty() || marks.find(word.front()) != std::string_view::npos;
}

}  // namespace

LineReader::LineReader(ByteReader bytes) : bytes_(std::move(bytes)), starts_(1 + kMaxLines + kBlockSize) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  bytes_.grow_to(4);
  if (is_wide_text(bytes_.window())) fail("this file is in UTF-16 or UTF-32; save it as UTF-8");
  if (bytes_.window().starts_with(kByteOrderMark)) bytes_.consume(kByteOrderMark.size());
}

Lines LineReader::peek() {
  for (;;) {
    const std::string_view text = bytes_.window();
    const std::size_t count = with_best_instructions([&](auto instructions) { return find_ends(instructions, text); });
    if (count > 0) return {text.data(), starts_.data(), count};
    if (text.size() > kMaxLineLength) fail("this line is longer than 1 MiB; expected lines that end in LF or CRLF");
    if (!bytes_.grow()) {
      if (text.empty()) return {};
      bytes_.append('\n');
    }
  }
}

void LineReader::consume(std::size_t count) {
  bytes_.consume(starts_[count]);
  line_number_ += count;
}

std::optional<std::string_view> LineReader::peek_past_comments(std::string_view comment_marks,
                                                               const std::function<void(std::string_view)>& visit) {
  for (Lines lines = peek(); lines.count > 0; lines = peek()) {
    for (std::size_t index = 0; index < lines.count; ++index) {
      const std::string_view line = lines[index];
      try {
        if (has_lone_carriage_return(line)) throw InputError(std::string{kLoneCarriageReturn});
        if (!is_comment(line, comment_marks)) {
          consume(index);
          return peek()[0];
        }
        if (visit) visit(line);
      } catch (const InputError& error) {
        consume(index);
        fail(error.what());
      }
    }
    consume(lines.count);
  }
  return std::nullopt;
}

void LineReader::fail(std::string_view message) const {
  throw InputError(fmt::format("{}:{}: {}", name(), line_number_, message));
}

}  // namespace gcsim
