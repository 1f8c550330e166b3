#pragma once

#include <string>
#include <vector>

namespace gcsim {

// The user's `java` command, changed to load the agent and to run as the agent needs: with TLABs, compressed pointers
// and the Serial collector, whatever it asked for. A command that is not `java` is an InputError.
std::vector<std::string> with_agent(const std::vector<std::string>& command, const std::string& agent_option);

}  // namespace gcsim
