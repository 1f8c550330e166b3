#pragma once

// What the grammars of text formats share.

#include <cstdint>
#include <string>
#include <string_view>

namespace gcsim {

// Takes a line apart at blanks, tabs and its line end.
class WordCursor {
 public:
  explicit WordCursor(std::string_view line) : rest_(line) {}

  // Empty at the end of the line.
  std::string_view next();
  // Throws an InputError if a word is left.
  void expect_end();
  [[nodiscard]] std::string_view rest() const { return rest_; }

 private:
  std::string_view rest_;
};

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

// Whatever the letter case.
bool same_word(std::string_view a, std::string_view b);

// The value of a word of decimal digits. Any other word, or a value above `max`, is an InputError that names `field`.
std::uint64_t parse_number(std::string_view word, std::string_view field, std::uint64_t max);

// A word for a message: in quotes, short and printable, or "the end of the line".
std::string describe_word(std::string_view word);

// A CR that text follows would hide that text in a comment, or run two lines together.
bool has_lone_carriage_return(std::string_view line);
inline constexpr std::string_view kLoneCarriageReturn = "a line ends in a lone CR; expected LF or CRLF";
// For files in which a lone CR ends a line. Takes the text up to the next CR off `line`, and the CR or CRLF too.
std::string_view take_until_carriage_return(std::string_view& line);

}  // namespace gcsim
