#pragma once

// Takes text apart as shells, batch files, markup and lists in code would all agree to.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/options/base/word.h"

namespace gcsim {

struct Token {
  enum class Kind : std::uint8_t {
    word,
    line_end,   // One that no `\`, `^` or backquote continues.
    semicolon,  // Also `|` and `&`.
    arm_end,    // ;;
    and_then,
    or_else,
    opening,  // The word is the bracket.
    closing,
    tag,  // Of XML. Its attributes follow as words.
  };

  Kind kind;
  Word word;
};

// In `text`, '\v' is a blank at which the line's number goes up. Comments are left out, and references to variables
// stay as they are.
std::vector<Token> tokens_of(std::string_view text, std::uint64_t first_line);

// The words of a variable's value.
std::vector<Word> words_of(const Word& value);

// The text without a pair of quotes that holds all of it.
std::string without_quotes(std::string_view text);

}  // namespace gcsim
