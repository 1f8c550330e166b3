#include "sim/cli/console.h"

#include <ostream>

namespace gcsim {

void Console::warn(std::string_view message) const { err << "gcsim: warning: " << message << '\n'; }

void Console::warn(std::span<const std::string> messages) const {
  for (const std::string& message : messages) warn(message);
}

void Console::caveats(std::span<const std::string> sentences) const {
  for (const std::string& sentence : sentences) err << "gcsim: caveat: " << sentence << '\n';
}

std::vector<std::string> Console::command() const {
  std::vector<std::string> words{"gcsim"};
  words.insert(words.end(), arguments.begin(), arguments.end());
  return words;
}

}  // namespace gcsim
