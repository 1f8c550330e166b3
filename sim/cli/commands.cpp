#include "sim/cli/commands.h"

#include <array>

namespace gcsim {

// Each is defined in the file of its command.

std::span<const CommandInfo> commands() {
  static constexpr std::array kCommands{
      CommandInfo{"trace", "Make, convert and inspect traces.", nullptr},
  };
  return kCommands;
}

}  // namespace gcsim
