#include "sim/options/interpret/argument_file.h"

#include <algorithm>

#include "sim/options/base/pattern.h"
#include "sim/options/parse/plain_text.h"

namespace gcsim {

std::vector<Word> read_argument_file(const std::string& path, Diagnostics& diagnostics) {
  // Inside quotes a backslash escapes, also the end of the line. Otherwise a line ends its quotes.
  static const Pattern next(R"((?s)#[^\r\n]*|\n|((?:[^\s"'#]|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)+))");
  const std::string text = read_plain_text(path, diagnostics);
  std::vector<Word> words;
  std::uint64_t line = 1;
  for (std::string_view rest = text; const auto found = next.take_next(rest);) {
    Word word{.line = line};
    line += std::ranges::count(found->front(), '\n');
    char quote = 0;
    for (std::string_view typed = found->back(); !typed.empty(); typed.remove_prefix(1)) {
      if (quote != 0 && typed.starts_with("\\\n")) {
        typed.remove_prefix(std::min(typed.find_first_not_of(" \t", 2), typed.size()) - 1);
      } else if (quote == 0 ? typed[0] == '"' || typed[0] == '\'' : typed[0] == quote) {
        quote = quote == 0 ? typed[0] : '\0';
        word.quoted = true;
      } else {
        if (quote != 0 && typed[0] == '\\' && typed.size() > 1) typed.remove_prefix(1);
        word.text += typed[0];
      }
    }
    if (!found->back().empty()) words.push_back(std::move(word));
  }
  return words;
}

}  // namespace gcsim
