#pragma once

// A word of a file of options, and what its shape says. Options are known by their own shape and not by the syntax
// around them, so that they are found in any language.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/config/jdks/jdk.h"

namespace gcsim {

inline constexpr JdkSpan kEveryJdk{.first = 0};

struct Word {
  std::string text;  // Without its outer quotes.
  std::uint64_t line = 0;
  bool quoted = false;
  JdkSpan jdks = kEveryJdk;  // From a prefix of its line, such as "8-13:".

  // What putting in the values of variables adds.
  std::string variable;    // The first that held the word.
  std::string unknown;     // A reference in the text whose value the file does not give.
  std::string defaulted;   // A variable whose default was taken, because the file does not set it.
  bool inherited = false;  // `unknown` is a variable's own earlier value, as in OPTS="$OPTS -Xmx1g".
};

// -X..., -XX:..., -ms and -mx. Only these can bear on the heap.
bool is_jvm_option(std::string_view text);
// One with a dash too many or too few, or with letters in the wrong case.
bool is_misspelt_option(std::string_view text);
// A dash or two, and a letter.
bool is_dashed(std::string_view text);
// Whether the next word is the value of this option of the launcher, such as -cp.
bool takes_value(std::string_view text);
// Such as @jvm.args, but not @echo.
bool is_argument_file(std::string_view text);
// A word that can only be an argument of a program: an option, spelt well or not, or a file of them.
bool is_plainly_an_argument(std::string_view text);
// A name that a shell's variable can have, and one in capitals, as those of the environment are.
bool is_variable_name(std::string_view text);
bool is_environment_name(std::string_view text);
// Such as org.example.Main.
bool is_class_name(std::string_view text);
// Whether the word at `index` is `java`, under any path or as a variable, with arguments after it.
bool begins_java_command(std::span<const Word> words, std::size_t index);
// The first such index, or the number of words.
std::size_t find_java_command(std::span<const Word> words);
inline bool has_java_command(std::span<const Word> words) { return find_java_command(words) < words.size(); }

// The options that a word is or holds, wherever in it they stand.
std::vector<std::string_view> options_seen_in(std::string_view text);
// Whether it matters to the heap, or may do, that a JVM gets this word.
bool may_affect_heap(std::string_view text);

// The length of the reference at the front of `text`, or 0: $A, ${A:-b}, $(a), `a`, %A%, !A!, $env:A or {{ a }}.
std::size_t reference_length(std::string_view text);
// The variable that a reference names, or nothing if it is a command, a sum or a script's own argument.
std::string_view variable_of(std::string_view reference);
// Those that a text refers to, also inside other references.
std::vector<std::string_view> variables_in(std::string_view text);

}  // namespace gcsim
