#pragma once

// Outside programs that tests hand gcsim's files to.

#include <array>
#include <cstdio>
#include <string>

namespace gcsim {

struct ToolResult {
  bool succeeded = false;
  std::string output;  // Standard output and standard error.
};

inline ToolResult run_tool(const std::string& shell_command) {
  std::FILE* const pipe = popen(("(" + shell_command + ") 2>&1 </dev/null").c_str(), "r");
  ToolResult result;
  if (pipe == nullptr) return result;
  std::array<char, 4096> buffer{};
  while (const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), pipe)) {
    result.output.append(buffer.data(), count);
  }
  result.succeeded = pclose(pipe) == 0;
  return result;
}

inline bool has_tool(const std::string& name) { return run_tool("command -v " + name).succeeded; }

}  // namespace gcsim
