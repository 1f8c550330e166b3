#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "sim/recorder/agent_options.h"
#include "sim/system/child_process.h"

namespace gcsim {

// With these variables, a `java` takes no options from our environment.
std::map<std::string, std::string> no_option_variables();

// The words between `java` and the program, or an @file. A command that is not `java` is an InputError.
std::size_t count_jvm_options(const std::vector<std::string>& command);

// The user's `java` command, changed to load the agent and to run as the agent needs: with TLABs and the Serial
// collector, whatever it asks for and wherever. If it takes options from files or from the environment, that `java` is
// first asked which collectors it has. A command that is not `java` is an InputError.
Invocation with_agent(const std::vector<std::string>& command, const std::filesystem::path& agent,
                      const AgentOptions& options);

}  // namespace gcsim
