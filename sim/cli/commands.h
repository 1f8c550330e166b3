#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "sim/cli/command.h"

namespace gcsim {

struct CommandInfo {
  std::string_view name;  // "run", or with its group, "trace stats".
  std::string_view summary;
  std::unique_ptr<Command> (*make)();  // Null for a group.
};

// In the order of the help. A group comes before its members.
std::span<const CommandInfo> commands();

}  // namespace gcsim
