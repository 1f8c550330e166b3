#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "sim/cli/command.h"

namespace gcsim {

inline constexpr std::string_view kProgramSummary = "a deterministic simulator of HotSpot's garbage collectors";

struct CommandInfo {
  std::string_view name;  // "run", or with its group, "trace stats".
  std::string_view summary;
  std::unique_ptr<Command> (*make)();  // Null for a group.

  [[nodiscard]] bool is_group() const { return make == nullptr; }
  // The word that chooses it after `group`, which is empty or a group's name and a blank. None if it is not there.
  [[nodiscard]] std::optional<std::string_view> word_within(std::string_view group) const;
};

// In the order of the help. A group comes before its members.
std::span<const CommandInfo> commands();

}  // namespace gcsim
