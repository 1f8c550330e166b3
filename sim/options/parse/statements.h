#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/options/parse/script.h"

namespace gcsim {

// Where the statements of some text go.
struct Context {
  std::size_t arm = 0;
  std::size_t depth = 0;  // Of quotes and branches.
  bool runs_last = false;
  std::string_view not_run;

  // Throws InputError if that is too deep.
  [[nodiscard]] Context deeper(const Script& script, std::uint64_t line) const;
};

void add_statement(Script& script, const Context& context, Statement statement);

void add_caveat(Script& script, const Context& context, std::string sentence);
// For what brings in variables from elsewhere, such as `source`.
void add_inclusion(Script& script, const Context& context, std::string_view keyword, std::uint64_t line);

// Sorts the words of one command into assignments, the limits of `docker run`, scripts in quotes and the rest.
void add_words(Script& script, const Context& context, std::vector<Word> words);

// Whether the words are or begin with an assignment.
bool begins_with_assignment(std::span<const Word> words);

}  // namespace gcsim
