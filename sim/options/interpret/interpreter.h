#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "sim/options/base/container_limits.h"
#include "sim/options/interpret/launcher.h"
#include "sim/options/interpret/variables.h"
#include "sim/options/parse/choices.h"

namespace gcsim {

struct JavaVariable {
  std::string_view name;
  Source source;
};

// Those that a JVM reads by itself.
inline constexpr std::array kJavaVariables{JavaVariable{"JAVA_TOOL_OPTIONS", Source::tool_options},
                                           JavaVariable{"JDK_JAVA_OPTIONS", Source::launcher_options},
                                           JavaVariable{"_JAVA_OPTIONS", Source::last_options}};

// What a JVM that starts at some point of a script finds around it.
struct Environment {
  std::array<std::vector<Word>, kJavaVariables.size()> variables;
  std::optional<Stated<unsigned>> jdk;
  std::vector<std::string> caveats;
};

struct JavaCommand {
  WordList arguments;
  Environment environment;
  bool is_final = false;  // No command can follow it.
};

// What a script does on the way through it that is taken.
struct ScriptEffects {
  std::vector<JavaCommand> commands;
  std::vector<WordList> loose;  // Options that reach no java command, in the order of their lines.
  Environment at_end;
  ContainerLimits limits;
};

ScriptEffects interpret(const Script& script, unsigned jdk, const GivenVariables& given, Choices& choices,
                        Ledger& ledger, Diagnostics& diagnostics);

}  // namespace gcsim
