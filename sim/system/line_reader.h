#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/system/byte_reader.h"
#include "sim/system/instruction_set.h"

namespace gcsim {

// Some lines that follow one another. ByteReader::kMargin bytes around them may be loaded.
struct Lines {
  const char* text = nullptr;
  const std::uint32_t* starts = nullptr;  // Offsets in `text`: one for each line, and one for the end of the last.
  std::size_t count = 0;

  // With its '\n'.
  std::string_view operator[](std::size_t index) const {
    return {text + starts[index], starts[index + 1] - starts[index]};
  }
};

// Splits text into lines, as many at a time as suit the processor's first cache.
class LineReader {
 public:
  static constexpr std::size_t kMaxLines = 8192;

  explicit LineReader(ByteReader bytes);

  // The next lines, valid until the next call; none at the end. They come again until they are consumed.
  Lines peek();
  // Consumes the first `count` of the lines that were peeked.
  void consume(std::size_t count);

  // Consumes lines that are blank or start with one of `comment_marks`, and peeks at the first that is not. An
  // InputError from `visit`, which sees those that are consumed, gets its line.
  std::optional<std::string_view> peek_past_comments(std::string_view comment_marks,
                                                     const std::function<void(std::string_view)>& visit = {});

  // Throws an InputError about the first line that has not been consumed.
  [[noreturn]] void fail(std::string_view message) const;

  [[nodiscard]] std::uint64_t first_unconsumed_line() const { return line_number_; }
  [[nodiscard]] const std::string& name() const { return bytes_.name(); }
  [[nodiscard]] std::optional<double> progress() const { return bytes_.progress(); }

 private:
  static constexpr std::size_t kBlockSize = 64;  // Text is searched in blocks of so many bytes.

  std::size_t find_ends(Baseline, std::string_view text);
  std::size_t find_ends(Avx2, std::string_view text);

  ByteReader bytes_;
  std::vector<std::uint32_t> starts_;
  std::uint64_t line_number_ = 1;
};

}  // namespace gcsim
