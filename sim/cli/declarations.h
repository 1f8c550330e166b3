#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/cli/commands.h"

namespace gcsim {

struct DeclaredArgument {
  std::vector<std::string> names;  // "-o" and "--output". An operand has none.
  std::string value_name;          // "DIR". A flag has none.
  std::string help;
  Occurs occurs = Occurs::at_most_once;
};

// What a command declares, for the manual page and the shell's completion.
struct Declarations {
  std::vector<DeclaredArgument> options;
  std::vector<DeclaredArgument> operands;
  std::optional<DeclaredArgument> words_after_dashes;
  bool takes_jvm_options = false;
};

Declarations declarations_of(const CommandInfo& command);

}  // namespace gcsim
