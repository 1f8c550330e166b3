#include "sim/system/line_reader.h"

#include <utility>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "sim/system/limits.h"
#include "sim/system/words.h"

namespace gcsim {
namespace {

bool is_comment(std::string_view line, std::string_view marks) {
  const std::string_view word = WordCursor{line}.next();
  return word.empty() || marks.find(word.front()) != std::string_view::npos;
}

}  // namespace

LineReader::LineReader(ByteReader bytes) : bytes_(std::move(bytes)), starts_(1 + kMaxLines + kBlockSize) {
  bytes_.begin_text();
}

Lines LineReader::peek() {
  for (;;) {
    const std::string_view text = bytes_.window();
    const std::size_t count = with_best_instructions([&](auto instructions) { return find_ends(instructions, text); });
    // Only the first can be long, since the search stops soon after it.
    if (Bytes{count > 0 ? starts_[1] - 1 : text.size()} > limits::kLine) {
      fail(fmt::format("this line is longer than {} MiB; expected lines that end in LF or CRLF", limits::kLine / kMiB));
    }
    if (count > 0) return {text.data(), starts_.data(), count};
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
